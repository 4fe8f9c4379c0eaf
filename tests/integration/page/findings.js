// The tutorial's three broken scenarios, and names.lua. This is put in a script element, so some < are \x3c.

const viewIds = ["map", "heat", "frames", "waits", "memory", "disk"];

test("leads with the verdict and opens on the finding that fails", () => {
  expectText(find("h1").textContent, "FAIL 3 passed, 1 failed");
  expect(find(".finding") === find(".finding[aria-current]"), "the first finding is not the chosen one");
  expectText(find(".finding .story").textContent, "restart");
});

test("keeps names as text", () => {
  expectText(
    find(".finding strong").textContent,
    "soft_lock (\x3c/script><img src=x onerror='window.hacked=1'>)",
  );
  expectText(readout("map"), "\x3c!--{{script}}&amp;\\x7f\\xff in <b>hall</b>");
  expect(!window.hacked && !find("img, b"), "a name has become markup");
});

test("a hitch moves every view to its frame", () => {
  const before = viewIds.map(picture),
    finding = clickFinding("hitch");
  expectClock(finding.at_us);
  viewIds.forEach((id, i) => expect(picture(id) !== before[i], `${id} has not changed`));
  expectText(
    readout("frames"),
    "70 ms (budget 20 ms), a hitch: 60 ms activating 6,000 objects of forest, 10 ms on the game's base cost",
  );
  expectText(readout("heat"), "1 hitch (forest: 1)");
  expect(pixels("frames", "objects").length > 100, "the spike is not drawn in the colour of its cause");
});

test("a late scene is loading under the player, and the slider changes that", () => {
  const finding = clickFinding("late_scene");
  expectClock(finding.at_us);
  expectText(readout("map"), "forest is loading");
  expectText(readout("map"), "in forest");
  expectText(readout("disk"), "1 read: forest");
  expectText(readout("heat"), "1 late scene (forest: 1)");
  expect(pixels("map", "loading").length > 1000, "no scene has the colour of loading");
  slideTo(finding.at_us + 2e6);
  expectText(readout("map"), "forest is active");
  expectText(readout("disk"), "idle");
  expect(pixels("map", "loading").length === 0, "a scene still has the colour of loading");
});

test("a soft lock's culprit stands out", () => {
  expectClock(clickFinding("soft_lock").at_us);
  expectText(readout("waits"), "stuck: door never reports in restart.pre");
  expect(pixels("waits", "bad").length > 2000, "the culprit has no bar");
  expectText(find("#coverage").textContent, "What the runs of 5_soft_lock_broken tested");
  expect(find("#coverage td.met"), "no pair is shown as met");
});

test("a line of a story goes to its moment", () => {
  const line = find(".finding[aria-current] .story .step button");
  line.click();
  expect(find("#clock").textContent === line.querySelector("time").textContent, "the clock is elsewhere");
});

test("the keys zoom and find a hitch", () => {
  const finding = clickFinding("hitch"),
    wide = pixels("frames", "objects").length;
  press("#frames canvas", "+");
  expect(pixels("frames", "objects").length > 1.5 * wide, "the spike is no wider");
  press("#frames canvas", "Home");
  expectClock(0);
  press("#frames canvas", "n");
  expectClock(finding.at_us);
});

test("the keys work at once after a click on a finding", () => {
  const finding = clickFinding("hitch");
  press(".finding[aria-current] > button", "ArrowRight");
  expect(clock() > finding.at_us, "the time stands still");
});

test("a click beside a thin spike lands on it", () => {
  const finding = clickFinding("hitch");
  find("#zoom-all").click();
  press("body", "End");
  const { x, y } = pixels("frames", "objects")[0];
  drag("#frames canvas", [[x - 2, y + 20]]);
  expectClock(finding.at_us);
  drag("#frames canvas", [[x + 200, y + 20]]);
  expect(clock() > finding.at_us + 1e6, "a click far from it goes there too");
});

test("the slider spans what the charts show, and those can be panned", () => {
  clickFinding("hitch");
  press("body", "+");
  const [from, to] = sliderRange();
  expect(to - from < 2e6, `the slider spans ${to - from} us`);
  const wheel = new WheelEvent("wheel", { deltaX: 100, cancelable: true });
  const pans = {
    "a drag with Shift": () =>
      drag(
        "#frames canvas",
        [
          [400, 50],
          [300, 50],
        ],
        { shiftKey: true },
      ),
    "the wheel": () => find("#frames canvas").dispatchEvent(wheel),
    "a key": () => press("body", "]"),
    "the strip": () => drag("#overview", [[find("#overview").clientWidth * 0.8, 5]]),
  };
  for (const [name, pan] of Object.entries(pans)) {
    const [before] = sliderRange();
    pan();
    const [start, end] = sliderRange();
    expect(start > before && Math.abs(end - start - (to - from)) < 1, `${name} does not pan`);
  }
});

test("playing stops at the chosen finding, and when another is chosen", async () => {
  const finding = clickFinding("hitch");
  slideTo(finding.at_us - 200e3);
  find("#play").click();
  await until(() => find("#play").textContent === "Play");
  expectClock(finding.at_us);
  find("#play").click();
  await until(() => clock() > finding.at_us);
  clickFinding("hitch");
  await pause(100);
  expectClock(finding.at_us);
});

test("the theme repaints the views", () => {
  const before = picture("map");
  find("#theme").click();
  expect(picture("map") !== before, "the map is as it was");
});

test("nothing is fetched", () =>
  expect(performance.getEntriesByType("resource").length === 0, "a resource was asked for"));
