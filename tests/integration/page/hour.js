// An hour on 1,000 scenes. Times are printed and not judged, since they depend on the machine.

const [scenario] = results.scenarios;

test("every finding leads to its own moment", () => {
  expect(scenario.simulated_s > 3600 && scenario.findings.length > 3, "the run is not the one meant");
  for (const finding of scenario.findings) {
    cardOf(finding).click();
    expectClock(finding.at_us);
    if (finding.kind === "late_scene") expectText(readout("map"), `${finding.subject} is `);
    expect(
      !readout("map").includes(`${finding.subject} is active`) || finding.kind !== "late_scene",
      "it is not late",
    );
  }
  return `${scenario.findings.length} findings`;
});

test("one long frame among 216,000 reaches the top of the chart", () => {
  find("#zoom-all").click();
  slideTo(1800e6);
  const top = Math.min(...pixels("frames", "objects").map(({ y }) => y));
  expect(top < 15, `the highest frame ends ${top} pixels down`);
  clickFinding("hitch");
  expectText(readout("frames"), `${Number((scenario.frames.worst_us / 1e3).toFixed(1))} ms (budget`);
});

test("the slider redraws every view of the whole run and the whole world", () => {
  find("#zoom-all").click();
  find("#map-all").click();
  const moves = 20,
    seen = new Set(),
    start = performance.now();
  for (let i = 1; i <= moves; ++i) {
    slideTo((i * 3600e6) / moves);
    seen.add(readout("map"));
    // Reading a pixel back makes the browser finish the drawing.
    for (const canvas of document.querySelectorAll("canvas"))
      canvas.getContext("2d").getImageData(0, 0, 1, 1);
  }
  expect(seen.size === moves, "the players stand still");
  return `${((performance.now() - start) / moves).toFixed(0)} ms a move`;
});
