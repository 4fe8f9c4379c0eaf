// What is being looked at. Every change goes through `show`, which redraws every view.

const view = {
  scenario: null,
  finding: null,
  run: null,
  machine: null,
  time: 0,
  from: 0, // the charts' range
  to: 1,
  camera: { zoom: 1, x: 0.5, y: 0.5 }, // the maps' centre, as a share of their whole
};

const painters = []; // of the page
const runPainters = []; // of the views that need a run

function show(changes = {}) {
  Object.assign(view, changes);
  for (const paint of painters) paint();
  if (view.run) for (const paint of runPainters) paint();
}

// The axis goes on a little after the run, so that a wait which never ends can be seen not to.
const axisEnd = (run) =>
  run.end + Math.max(run.ending === "settled" ? 0 : 2 * second, run.end / 50, 100 * millisecond);

function rangeOf(from, length, run = view.run) {
  length = clamp(length, 50 * millisecond, axisEnd(run));
  from = clamp(from, 0, axisEnd(run) - length);
  return { from, to: from + length };
}

function zoomTime(factor, around = clamp(view.time, view.from, view.to)) {
  show(rangeOf(around - (around - view.from) / factor, (view.to - view.from) / factor));
}

const showWholeRun = () => show(rangeOf(0, Infinity));

function goTo(time) {
  time = clamp(time, 0, view.run.end);
  const length = view.to - view.from,
    isInSight = time >= view.from && time <= view.to;
  show({ time, ...(isInSight ? {} : rangeOf(time - length / 2, length)) });
}

const highest = (rows, height) =>
  rows.reduce((best, row) => (height(row) > height(best) ? row : best), rows[0]);
const costliestBetween = (from, to) => highest(rowsBetween(view.machine.frames, from, to), frameHeight);
// Nobody sees the frames of the boot, so they set no scale and hide no other frame.
const frameHeight = (frame) => (frame.isBoot ? -1 / (1 + frame.cost) : frame.cost);

// The scene that the chosen finding is about, if it is about one.
const subjectScene = () => view.finding && view.run.world.sceneNamed.get(view.finding.subject);

// Whether the finding is about this wait.
const concerns = (finding, wait) =>
  wait.isTicket && wait.who === finding?.subject && wait.at <= finding.at && wait.until >= finding.at;

// A wait or a long frame is shown whole. Each gets a few seconds on either side.
function rangeAround(finding, run, machine) {
  const frame = finding.kind === "hitch" ? rowAt(machine.frames, finding.at) : null;
  const stretch = frame?.count === 1 ? frame : machine.waits.find((wait) => concerns(finding, wait));
  const from = stretch?.at ?? finding.at;
  const until = finding.kind === "soft_lock" ? axisEnd(run) : (stretch?.until ?? finding.at);
  const margin = Math.max(finding.kind === "hitch" ? 1.5 * second : 4 * second, (until - from) / 4);
  const last = Math.min(until + margin, axisEnd(run));
  return rangeOf(from - margin, last - from + margin, run);
}

// `number` is that of a run, or undefined for a scenario that has none.
function openRun(scenario, number, finding = null) {
  const run = number === undefined ? null : runNumbered(number);
  if (!run) return show({ scenario, finding, run });
  const machine = run.machines.find((each) => each.name === finding?.peer) ?? run.machines[0];
  Object.assign(view, { scenario, finding, run, machine, time: Math.min(finding?.at ?? 0, run.end) });
  show({
    ...(finding ? rangeAround(finding, run, machine) : rangeOf(0, Infinity, run)),
    camera: cameraForMoment(),
  });
}

// One of the runs that a scenario offers besides those of its findings, at the moment that it is there for.
function openSight(scenario, sight) {
  openRun(scenario, sight.run);
  const peak =
    sight.peak === "memory"
      ? highest(view.machine.memory, (step) => step.value)
      : costliestBetween(0, Infinity);
  goTo(peak?.at ?? 0);
}
