// The bar above the views: the machine, the time slider, playing and zoom.

let playing = 0; // the request for the next animation frame

function stopPlaying() {
  cancelAnimationFrame(playing);
  playing = 0;
  byId("play").textContent = "Play";
}

// At least as fast as life, and fast enough to cross the charts in twenty seconds.
function startPlaying() {
  const run = view.run;
  let before = performance.now();
  const advance = (now) => {
    if (view.run !== run || view.time >= run.end) return stopPlaying();
    goTo(view.time + Math.max(0, now - before) * Math.max(millisecond, (view.to - view.from) / 20e3));
    before = now;
    playing = requestAnimationFrame(advance);
  };
  if (view.time >= run.end) goTo(0);
  byId("play").textContent = "Pause";
  playing = requestAnimationFrame(advance);
}

function caveatText() {
  const { trouble, ending, exact } = view.run;
  const isThinned = exact && !exact.some(([from, to]) => view.time >= from && view.time <= to);
  return [
    !ending && `This run is cut short${trouble && `: ${trouble}`}.`,
    isThinned &&
      "Away from its findings this run is thinned to fit the page: peaks are exact, the map is not.",
  ]
    .filter(Boolean)
    .join(" ");
}

let listedRun = null; // whose machines the menu has

painters.push(() => {
  byId("run").hidden = !view.run;
  Object.assign(byId("no-run"), {
    hidden: Boolean(view.run),
    textContent: "These results hold no run to show.",
  });
});

runPainters.push(() => {
  const { run, machine, time } = view;
  if (listedRun !== run) {
    byId("machine").replaceChildren(
      ...run.machines.map((each) => element("option", {}, each.name || "host")),
    );
    byId("machine-choice").hidden = run.machines.length < 2;
    listedRun = run;
  }
  byId("machine").selectedIndex = run.machines.indexOf(machine);
  byId("run-name").textContent = byId("run-name").title = `${view.scenario.name}, ${run.name}`;
  Object.assign(byId("slider"), { max: run.end, value: time }).setAttribute(
    "aria-valuetext",
    momentText(time),
  );
  byId("clock").textContent = momentText(time);
  if (byId("caveat").textContent !== caveatText()) byId("caveat").textContent = caveatText();
});

byId("machine").onchange = (event) => show({ machine: view.run.machines[event.target.selectedIndex] });
byId("slider").oninput = (event) => goTo(event.target.valueAsNumber);
byId("play").onclick = () => (playing ? stopPlaying() : startPlaying());
byId("zoom-in").onclick = () => zoomTime(2);
byId("zoom-out").onclick = () => zoomTime(1 / 2);
byId("zoom-all").onclick = showWholeRun;
