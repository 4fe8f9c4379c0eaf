// Thirty-six rooms with long names, of which the fourth in the top row is late.

const roomWords = () => words("map").filter(({ text }) => /\d_\d$/.test(text) && !text.includes("near_"));
const wordsWith = (part) => words("map").filter(({ text }) => text.includes(part));

test("every room is named by the end that tells it apart", () => {
  const finding = clickFinding("late_scene");
  find("#map-all").click();
  expect(new Set(roomWords().map(({ text }) => text)).size === 36, `there are ${roomWords().length} names`);
  expect(
    words("waits").some(({ text }) => text.endsWith(finding.subject.slice(-8))),
    "the timeline's name has no end",
  );
});

test("a y-down world has its first row on top", () => {
  const top = (end) => roomWords().find(({ text }) => text.endsWith(end)).y;
  expect(top("0_0") < top("0_5"), "it is upside down");
});

test("the map names the trigger and shows where the advice would put it", () => {
  const { remedy } = clickFinding("late_scene").shrunk;
  const advice = `widen near_3_0 by ${remedy.distance} units`;
  expect(wordsWith(advice).length === 1, `the map lacks "${advice}"`);
  expect(
    words("map").some(({ text }) => text === "near_3_0"),
    "the volume has no name",
  );
  const left = (colour) => Math.min(...pixels("map", colour).map(({ x }) => x));
  expect(left("good") < left("bad") - 10, "the new outline is no wider than the old");
});

test("the scale is true, and follows the zoom", () => {
  for (const button of ["#map-all", "#map-in"]) {
    find(button).click();
    const [x0, x1] = ["2_2", "3_2"].map((end) => roomWords().find(({ text }) => text.endsWith(end)).x);
    const units = (50 * find("#map .scale i").offsetWidth) / (x1 - x0),
      stated = parseFloat(find("#map .scale").textContent);
    expect(Math.abs(units / stated - 1) < 0.05, `a bar of ${units} units says ${stated}`);
  }
});

test("a room that fills the map keeps its name in sight", () => {
  for (let i = 0; i < 8; ++i) find("#map-in").click();
  const { clientWidth, clientHeight } = find("#map canvas");
  const inSight = roomWords().filter(({ x, y }) => x > 0 && x < clientWidth && y > 0 && y < clientHeight);
  expect(
    inSight.some(({ text }) => text.startsWith("castle_east")),
    "no room is named",
  );
});

test("the heat map counts no shrunk run", () => {
  clickFinding("late_scene");
  expectText(readout("heat"), "in 3 runs: 3 late scenes");
});

test("logged lines are in the story, the timeline and the log, at their time", () => {
  clickFinding("late_scene");
  const line = find(".finding[aria-current] .story .log button");
  expectText(line.textContent, "ada sets out (rooms.lua:6)");
  line.click();
  expect(
    words("waits").some(({ text }) => text.startsWith("ada sets out")),
    "the timeline lacks it",
  );
  expectText(readout("log"), "1 of 2 lines");
  find("#log li:last-child button").click();
  expectText(readout("log"), "2 of 2 lines");
  expect(clock() > 15e6, "the clock has not moved");
});
