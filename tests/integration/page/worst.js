// `worst` finds its frame late in a long run, and saves a short run that has the same frame.

const [{ worst, frames }] = results.scenarios;

test("opens on the saved run's worst frame, close enough to see it", () => {
  expect(
    worst.frame.at_us !== frames.worst.at_us,
    "shortening has not moved the frame, so this shows nothing",
  );
  expectClock(worst.frame.at_us);
  expectText(readout("frames"), `${Number((frames.worst_us / 1e3).toFixed(1))} ms (budget`);
  const [from, to] = sliderRange();
  expect(to - from < 5e6, `the charts span ${to - from} us`);
});
