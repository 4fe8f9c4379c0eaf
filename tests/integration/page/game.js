// The tower in Godot: the player starts, walks to a door, and pauses while the next level loads.

const gameWord = (part) => words("game").find(({ text }) => text.includes(part));

test("the map has the scenes in the order of play, and what leads from each to the next", () => {
  clickFinding("soft_lock");
  const order = ["title", "Start", "yard", "Door", "stairs"].map((part) => gameWord(part)?.x);
  expect(
    order.every((x, i) => i === 0 || x > order[i - 1]),
    `they are at ${order}`,
  );
  expect(find("#map").hidden && find("#heat").hidden && find("#memory").hidden, "an empty view is shown");
});

test("the views follow the game", () => {
  press("body", "Home");
  expectText(readout("game"), "in title.tscn");
  press("body", "End");
  expectText(readout("game"), "in stairs.tscn");
  expectText(readout("waits"), "stuck: paused");
});

test("it says what was pressed, and what never was", () => {
  find("#zoom-all").click();
  press("body", "Home");
  for (let i = 0; i < 4; ++i) press("body", "+");
  expect(
    words("waits").some(({ text }) => text.includes("pressed Start")),
    "the timeline lacks the press",
  );
  expectText(find("#coverage").textContent, "pressed: title.tscn:/Start");
  expectText(find("#coverage").textContent, "never walked into: stairs.tscn:/Door");
});
