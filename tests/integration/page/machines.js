// The naive co-op showcase, in which remote players' machines stall and are waited for.

const chosenMachine = () => find("#machine").selectedOptions[0].textContent;

test("a finding opens on its own machine, with that machine's budget", () => {
  const finding = clickFinding("hitch");
  expect(chosenMachine() === finding.machine, `the machine is ${chosenMachine()}`);
  expectText(readout("frames"), "of 33.3 ms, a hitch");
});

test("the menu switches machine and keeps the moment", () => {
  const finding = clickFinding("hitch"),
    before = picture("frames");
  find("#machine").selectedIndex = 0;
  find("#machine").dispatchEvent(new Event("change"));
  expect(chosenMachine() === "host" && picture("frames") !== before, "the frames are as they were");
  expectText(readout("frames"), "of 16.7 ms");
  expectClock(finding.at_us);
});

test("a player who has gone and is still waited for stands out", () => {
  const finding = clickFinding("departed_wait");
  expectText(readout("waits"), finding.subject);
  expect(pixels("waits", "bad").length > 2000, "the wait has no bar of its own colour");
});
