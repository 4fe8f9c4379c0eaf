// All of the tutorial and crowd.lua, as a suite in which most scenarios pass.

const scenarioCard = (name) =>
  [...document.querySelectorAll(".scenario")].find((card) => card.firstChild.textContent.includes(name));
const visible = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.offsetParent);

async function enterAddress(address) {
  const changed = new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
  location.hash = address;
  await changed;
}

test("choosing a scenario unfolds it alone and shows its run", () => {
  for (const name of ["2_two_players", "4_late_scene_broken", "3_hitch_fixed"]) {
    scenarioCard(name).firstChild.click();
    expect(scenarioCard(name).open && visible(".scenario[open]").length === 1, `${name} is not the open one`);
    expectText(find("#run-name").textContent, name);
    expectText(find("#coverage h2").textContent, name);
  }
});

test("the filter takes names and kinds of finding, and leaves the keys to itself", () => {
  const filter = (text) => Object.assign(find("#filter"), { value: text }).dispatchEvent(new Event("input"));
  filter("FIXED");
  expect(visible(".scenario").length === 3, "the fixed scenarios are not the ones shown");
  filter("soft_lock door");
  expectText(find("#filter-count").textContent, `1 of ${results.scenarios.length} scenarios`);
  const before = clock();
  press("#filter", "End");
  expect(clock() === before, "a key in the filter has moved the time");
  filter("");
});

test("the address follows every choice and move", async () => {
  clickFinding("hitch");
  const ofFinding = location.hash;
  expect(/^#finding-\d+$/.test(ofFinding), `the address is ${ofFinding}`);
  press("body", "Home");
  await until(() => location.hash.includes("time=0"));
  scenarioCard("1_puzzle").firstChild.click();
  expect(location.hash.startsWith("#scenario-"), `the address is ${location.hash}`);
  history.back();
  await until(() => find("#run-name").textContent.includes("3_hitch_broken"));
  expectClock(0);
});

test("an address brings back the finding, the moment and the zoom", async () => {
  clickFinding("late_scene");
  press("body", "+");
  press("body", "ArrowRight");
  await until(() => location.hash.includes("time="));
  const [address, time, range] = [location.hash, clock(), sliderRange()];
  clickFinding("soft_lock");
  await enterAddress(address);
  expectText(find(".finding[aria-current]").textContent, "late_scene");
  expectClock(time);
  expect(
    sliderRange().every((end, i) => Math.abs(end - range[i]) <= 1),
    "the zoom is another",
  );
});

test("an address that names nothing opens the first scenario, and is put right", async () => {
  await enterAddress("#finding-999&time=x");
  expect(location.hash === "#finding-1", `the address is ${location.hash}`);
});

test("the sum of a frame's small causes comes last, and is called a sum", () => {
  scenarioCard("crowd").firstChild.click();
  expect(
    /250 objects of prop4, and \d+ smaller causes that add up to [\d.]+ ms$/.test(readout("frames")),
    readout("frames"),
  );
});
