// The bar above the views: the machine, the time slider, playing and zoom.

let playing = 0; // the request for the next animation frame

function stopPlaying() {
  cancelAnimationFrame(playing);
  playing = 0;
  byId("play").textContent = "Play";
}

// At least as fast as life, and fast enough to cross the charts in twenty seconds. It stops at the chosen finding.
function startPlaying() {
  let before = performance.now();
  const advance = (now) => {
    const { time, run, finding, opening } = view,
      stop = finding?.run !== undefined && time < opening.time ? opening.time : run.end;
    const step = Math.max(0, now - before) * Math.max(millisecond, (view.to - view.from) / 20e3);
    goTo(Math.min(time + step, stop));
    before = now;
    if (view.time < stop) playing = requestAnimationFrame(advance);
    else stopPlaying();
  };
  if (view.time >= view.run.end) goTo(0);
  byId("play").textContent = "Pause";
  playing = requestAnimationFrame(advance);
}

function caveatText() {
  const { trouble, ending, exact } = view.run;
  const isThinned = exact && !exact.some(([from, to]) => view.time >= from && view.time <= to);
  return [
    !ending && `This run is cut short${trouble && `: ${trouble}`}.`,
    isThinned &&
      "This part of the run has less detail, to keep the page small: peaks are exact, and the map is not.",
  ]
    .filter(Boolean)
    .join(" ");
}

let listedRun = null; // whose machines the menu has

painters.push(() => {
  byId("run").hidden = !view.run;
  byId("memory").hidden = Boolean(view.run?.world.isGame);
  byId("objects").hidden = !view.run?.world.isGame;
  Object.assign(byId("no-run"), {
    hidden: Boolean(view.run),
    textContent: `These results hold no run${view.scenario ? ` of ${view.scenario.name}` : ""} to show.`,
  });
});

runPainters.push(() => {
  const { run, machine, time } = view;
  if (listedRun !== run) {
    byId("machine").replaceChildren(...run.machines.map((each) => element("option", {}, machineName(each))));
    byId("machine-choice").hidden = run.machines.length < 2;
    shrinkReadouts();
    listedRun = run;
  }
  byId("machine").selectedIndex = run.machines.indexOf(machine);
  byId("run-name").textContent = byId("run-name").title = `${view.scenario.name}, ${run.name}`;
  Object.assign(byId("slider"), { min: view.from, max: view.to, value: time }).setAttribute(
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
