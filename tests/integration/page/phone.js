// The co-op showcase at the width of a phone.

test("nothing is wider than the screen", () => {
  expect(innerWidth < 400, `the screen is ${innerWidth} wide`);
  expect(document.documentElement.scrollWidth <= innerWidth, "the page scrolls sideways");
});

test("every line above a chart can be read to its end", () => {
  clickFinding("hitch");
  expectText(readout("frames"), "scripts of raid_main");
  for (const line of document.querySelectorAll(".readout")) {
    const isWhole = line.scrollWidth <= line.clientWidth && line.scrollHeight <= line.clientHeight;
    expect(isWhole, `"${line.textContent}" is cut off`);
  }
  expect(find("#frames .readout").clientWidth > 300, "the causes have only a strip");
});
