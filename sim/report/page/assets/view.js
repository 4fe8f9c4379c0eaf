// What is being looked at. Every change goes through `show`, which redraws every view.

const view = {
  scenario: null,
  finding: null, // the chosen one, or else
  sight: null, // the scenario's chosen run
  run: null,
  machine: null,
  time: 0,
  from: 0, // the charts' range
  to: 1,
  camera: { zoom: 1, x: 0.5, y: 0.5 }, // the maps' centre, as a share of their whole
  opening: {}, // the machine, the time and the range that the latest choice opened on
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

const panTime = (by) => show(rangeOf(view.from + by, view.to - view.from));
const showWholeRun = () => show(rangeOf(0, Infinity));

function goTo(time, machine = view.machine) {
  time = clamp(time, 0, view.run.end);
  const length = view.to - view.from,
    isInSight = time >= view.from && time <= view.to;
  show({ time, machine, ...(isInSight ? {} : rangeOf(time - length / 2, length)) });
}

const highest = (rows, height) =>
  rows.reduce((best, row) => (height(row) > height(best) ? row : best), rows[0]);
const costliestBetween = (from, to, machine = view.machine) =>
  highest(rowsBetween(machine.frames, from, to), frameHeight);
// Nobody sees load time as play, so those frames set no scale and hide no other frame.
const frameHeight = (frame) => (frame.isLoadTime ? -1 / (1 + frame.cost) : frame.cost);

const machineName = (machine) => machine.name || "host";
const machineNamed = (name, run = view.run) => run.machines.find((machine) => machine.name === name);

// The scene that the chosen finding is about, if it is about one.
const subjectScene = () => view.finding && view.run.world.sceneNamed.get(view.finding.subject);

// Whether the finding is about this wait.
const concerns = (finding, wait) =>
  wait.isTicket && wait.who === finding?.subject && wait.at <= finding.at && wait.until >= finding.at;

// The stretch from `at` to `until`, with some time on either side.
function rangeAround({ at, until }, leastMargin, run) {
  const margin = Math.max(leastMargin, (until - at) / 4),
    last = Math.min(until + margin, axisEnd(run));
  return rangeOf(at - margin, last - at + margin, run);
}

function openingOnFrame(frame, machine, run) {
  const until = frame.count === 1 ? frame.until : frame.at;
  return { machine, time: frame.at, ...rangeAround({ at: frame.at, until }, 1.5 * second, run) };
}

// A wait or a long frame is shown whole.
function openingOnFinding(finding, run) {
  const machine = machineNamed(finding.peer, run) ?? run.machines[0],
    time = Math.min(finding.at, run.end),
    frame = rowAt(machine.frames, time);
  if (finding.kind === "hitch" && frame?.count === 1) return { ...openingOnFrame(frame, machine, run), time };
  const wait = machine.waits.find((each) => concerns(finding, each));
  // In a real game the rest of the run is the player's long search for a way out.
  const isEndless = finding.kind === "soft_lock" && !run.world.isGame;
  const stretch = { at: wait?.at ?? time, until: isEndless ? axisEnd(run) : (wait?.until ?? time) };
  return { machine, time, ...rangeAround(stretch, 4 * second, run) };
}

function openingOnSight({ focus }, run) {
  const host = run.machines[0],
    whole = { machine: host, time: 0, ...rangeOf(0, Infinity, run) };
  if (focus === "memory") return { ...whole, time: highest(host.memory, (step) => step.value)?.at ?? 0 };
  const worstFrames = (focus === "host_frame" ? [host] : run.machines)
    .map((machine) => ({ machine, frame: costliestBetween(0, Infinity, machine) }))
    .filter(({ frame }) => frame);
  if (worstFrames.length === 0) return whole;
  const { machine, frame } = highest(worstFrames, (worst) => frameHeight(worst.frame));
  return focus === "run" ? { ...whole, machine, time: frame.at } : openingOnFrame(frame, machine, run);
}

// Opens a finding, or one of the other runs that a scenario offers, or else the scenario with no run. A finding
// that has no run of its own is shown beside the scenario's first.
function choose(scenario, { finding = null, sight = null } = {}) {
  const hasOwnRun = finding?.run !== undefined,
    shown = hasOwnRun ? finding : (sight ?? scenario?.sights[0]),
    run = shown ? runNumbered(shown.run) : null;
  const opening = !run ? {} : hasOwnRun ? openingOnFinding(finding, run) : openingOnSight(shown, run);
  stopPlaying();
  Object.assign(view, { scenario, finding, sight, run, opening, ...opening });
  show(run ? { camera: cameraForMoment() } : {});
}

// What `worst` searched for comes before whatever it found on the way.
function chooseScenario(scenario) {
  const finding = scenario?.leadsWithSight && scenario.sights.length > 0 ? null : scenario?.findings[0];
  choose(scenario, finding ? { finding } : { sight: scenario?.sights[0] });
}
