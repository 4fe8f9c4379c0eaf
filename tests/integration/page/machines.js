// The naive co-op showcase, in which remote players' machines stall and are waited for.

const chosenMachine = () => find("#machine").selectedOptions[0].textContent;

test("a finding opens on its own machine, with that machine's budget", () => {
  const finding = clickFinding("hitch");
  expect(chosenMachine() === finding.machine, `the machine is ${chosenMachine()}`);
  expectText(readout("frames"), "(budget 33.3 ms), a hitch");
});

test("the menu switches machine and keeps the moment", () => {
  const finding = clickFinding("hitch"),
    before = picture("frames");
  find("#machine").selectedIndex = 0;
  find("#machine").dispatchEvent(new Event("change"));
  expect(chosenMachine() === "host" && picture("frames") !== before, "the frames are as they were");
  expectText(readout("frames"), "(budget 16.7 ms)");
  expectClock(finding.at_us);
});

test("a player who has gone and is still waited for stands out", () => {
  const finding = clickFinding("departed_wait");
  expectText(readout("waits"), finding.subject);
  expect(pixels("waits", "bad").length > 2000, "the wait has no bar of its own colour");
});

test("a line of a story goes to its machine", () => {
  clickFinding("departed_wait");
  const lines = [...document.querySelectorAll(".finding[aria-current] .story button")];
  lines.find((line) => line.textContent.includes("on ben's machine")).click();
  expect(chosenMachine() === "ben", `the machine is ${chosenMachine()}`);
  find(".finding[aria-current] .story .moment button").click();
  expect(chosenMachine() === "host", `the machine is ${chosenMachine()}`);
});

test("one view has all the machines, and says which are not in the game", () => {
  find("#zoom-all").click();
  slideTo(60e6);
  expectText(
    readout("machines"),
    "host: transition.pre; ben: has left the game; cy: lost its connection; dee: has not joined",
  );
  drag("#machines canvas", [[50, words("machines").find(({ text }) => text === "ben").y]]);
  expectText(readout("waits"), "ben has left the game");
  expectClock(60e6);
  press("body", "End");
  expectText(readout("machines"), "ben: ready");
});

test("the worst frame is that of any machine", () => {
  [...document.querySelectorAll(".scenario button")]
    .find((button) => button.textContent === "Worst frame")
    .click();
  expect(chosenMachine() === "cy", `the machine is ${chosenMachine()}`);
  expectClock(results.scenarios[0].machines.cy.frames.worst.at_us);
});
