// The timeline: phases, the story's steps, who is waited for, and the scenes that change.

const rowHeight = 16,
  mostWaitRows = 8,
  mostSceneRows = 4;

let timelineRows = []; // as last drawn

// Whom a soft lock or a timeout of this run blames. In a real game that is whatever never ends.
function culprits() {
  const blames = (finding) =>
    finding.run === view.run.number && ["soft_lock", "timeout"].includes(finding.kind);
  const names = view.run.world.isGame
    ? view.machine.waits.filter((wait) => wait.end === "never").map((wait) => wait.who)
    : view.scenario.findings.filter(blames).map((finding) => finding.subject);
  return new Set(names);
}

function waitBar(wait, isCulprit) {
  const { at, end, isTicket } = wait,
    length = durationText(wait.until - at);
  if (end === "never") {
    const text = isTicket ? `${wait.who} never reports ${wait.text}` : `${wait.text}, for ever`;
    return {
      at,
      until: Infinity,
      text,
      fill: isCulprit ? "bad" : isTicket ? "loading" : "boot",
      isAlarm: isCulprit,
    };
  }
  const outcome = {
    timeout: "timed out after ",
    cut_short: "cut short after ",
    done: isTicket ? "awaited " : "",
  }[end];
  const isAlarm = end === "timeout" || concerns(view.finding, wait);
  const fill = isAlarm ? "bad" : isTicket ? "transition" : "boot";
  return {
    at,
    until: wait.until,
    text: `${outcome}${length} ${wait.text}`,
    fill,
    isAlarm,
    isThin: !isTicket,
  };
}

// Culprits come first, and then those who were waited for longest.
function waitRows() {
  const blamed = culprits();
  const isWorthARow = (wait) => wait.isTicket || wait.until - wait.at > (view.to - view.from) / 200;
  const inSight = view.machine.waits.filter(
    (wait) => wait.at <= view.to && (wait.end === "never" || (wait.until >= view.from && isWorthARow(wait))),
  );
  const rows = [...groupBy(inSight, "who")].map(([name, waits]) => {
    const bars = waits.sort((a, b) => a.isTicket - b.isTicket).map((wait) => waitBar(wait, blamed.has(name)));
    const longest = waits.reduce((most, wait) => Math.max(most, wait.isTicket ? wait.until - wait.at : 0), 0);
    return { name, bars, longest, isAlarm: bars.some((bar) => bar.isAlarm) };
  });
  return rows.sort((a, b) => b.isAlarm - a.isAlarm || b.longest - a.longest);
}

// The finding's own scene comes first, and then those that change nearest to the cursor.
function sceneRows() {
  const subject = subjectScene()?.index;
  const distance = (changes) => {
    const i = indexAt(changes, view.time);
    const near = [changes[i], changes[i + 1]].filter(
      (change) => change?.at >= view.from && change.at <= view.to,
    );
    return Math.min(...near.map((change) => Math.abs(change.at - view.time)));
  };
  return [...view.machine.scenes]
    .map(([scene, changes]) => ({ scene, changes, away: scene === subject ? -1 : distance(changes) }))
    .filter(({ away }) => away < Infinity)
    .sort((a, b) => a.away - b.away)
    .slice(0, mostSceneRows)
    .sort((a, b) => (b.scene === subject) - (a.scene === subject) || a.scene - b.scene)
    .map(({ scene, changes }) => ({
      name: view.run.world.scenes[scene].name,
      short: view.run.world.scenes[scene].short,
      isAlarm: scene === subject,
      bars: rowsBetween(changes, view.from, view.to)
        .filter((change) => change.state !== "unloaded")
        .map(({ at, until, state }) => ({
          at,
          until: Math.min(until, view.run.end),
          text: state,
          fill: state,
        })),
    }));
}

function phaseBars(machine) {
  return rowsBetween(machine.phases, view.from, view.to).map(({ at, until, name, isAbsence }) => ({
    at,
    until,
    text: name,
    fill: isAbsence ? "wash" : name.split(".")[0],
    isAbsence,
  }));
}

function markRow(name, marks) {
  const bars = rowsBetween(marks, view.from, view.to)
    .filter((mark) => mark.at >= view.from)
    .map((mark) => ({ ...mark, until: mark.at, isStep: true }));
  return { name, bars };
}

function paintSteps(pen, track, steps, y) {
  steps.forEach((step, i) => {
    const x = track.x(step.at),
      room = track.x(steps[i + 1]?.at ?? Infinity) - x - 12;
    if (step.isFault) pen.diamond(x, y, 5, { fill: "bad" });
    else pen.box(x - 0.5, y - 4, 1.5, 8, "soft");
    pen.text(step.text, x + 7, y, { room: room < 50 ? 0 : room, ink: step.isFault ? "bad" : "soft" });
  });
}

function paintBars(pen, track, bars, y) {
  for (const bar of bars) {
    const x = track.x(bar.at),
      width = Math.max(1.5, track.x(bar.until) - x - 1),
      half = rowHeight / 2 - 1;
    pen.box(x, y - half, width, 2 * half, bar.fill, bar.isThin ? 0.6 : 1);
    pen.text(bar.text, x + 4, y + 0.5, {
      room: width - 18,
      ink: bar.isAlarm ? "on-strong" : bar.isAbsence ? "soft" : "on-colour",
      bold: bar.isAlarm,
    });
    if (bar.isAlarm && bar.until > view.to)
      pen.text("\u25b6", x + width - 2, y, { align: "right", room: width, ink: "on-strong" });
  }
}

function waitsText() {
  const { phases, waits } = view.machine,
    blamed = culprits();
  const open = waits.filter(
    (wait) => wait.at <= view.time && (wait.until > view.time || wait.end === "never"),
  );
  const stuck = open.filter((wait) => wait.end === "never" && blamed.has(wait.who));
  const phase = rowAt(phases, view.time);
  if (phase?.isAbsence) return [`${machineName(view.machine)} ${phase.name}`];
  if (stuck.length > 0)
    return [`stuck: ${waitBar(stuck.find((wait) => wait.isTicket) ?? stuck[0]).text}`, true];
  const awaited = open.filter((wait) => wait.isTicket).map((wait) => wait.who);
  if (view.run.world.isGame) return [open.map((wait) => `${wait.who} ${wait.text}`).join("; ") || "playing"];
  return [
    (phase?.name ?? "no phase yet") + (awaited.length > 0 ? `, waiting for ${listed(awaited, 6)}` : ""),
  ];
}

// It only grows while one finding is looked at, so that the charts below it keep still.
let tallest = { rows: 0 };

function chooseRows() {
  const waits = waitRows();
  if (waits.length > mostWaitRows) {
    const rest = waits.splice(mostWaitRows - 1);
    waits.push({ name: `${rest.length} others`, bars: rest.flatMap((row) => row.bars) });
  }
  const { finding, machine } = view,
    isSame = tallest.finding === finding && tallest.machine === machine;
  timelineRows = [
    machine.phases.length > 0 && { name: "phase", bars: phaseBars(machine) },
    markRow("steps", machine.steps),
    machine.log.length > 0 && markRow("log", machine.log),
    ...waits,
    ...sceneRows(),
  ].filter(Boolean);
  tallest = { finding, machine, rows: Math.max(timelineRows.length, isSame ? tallest.rows : 0) };
  byId("waits").querySelector("canvas").style.height = `${tallest.rows * rowHeight}px`;
}

function paintTimeline(pen, track) {
  timelineRows.forEach(({ name, short, bars, isAlarm }, i) => {
    const y = (i + 0.5) * rowHeight;
    if (isAlarm) pen.box(0, i * rowHeight, pen.width, rowHeight, "bad", 0.12);
    pen.name(name, gutter - 6, y, {
      short,
      align: "right",
      room: gutter - 8,
      bold: isAlarm,
      ink: isAlarm ? "bad" : "soft",
    });
    (bars[0]?.isStep ? paintSteps : paintBars)(pen, track, bars, y);
  });
  setReadout(track.section, ...waitsText());
}

function barsPointedAt(time, y, { reach }) {
  const row = timelineRows[Math.floor(y / rowHeight)];
  return [row, row?.bars.filter((bar) => bar.at - reach <= time && time <= bar.until + reach) ?? []];
}

function describeTimeline(time, y, track) {
  const [row, bars] = barsPointedAt(time, y, track);
  const lines = bars.slice(0, 8).map((bar) => `${momentText(bar.at)}: ${bar.text}`);
  return lines.length > 0 ? [row.name, ...lines].join("\n") : "";
}

// A click near a step, or near the start of a bar, goes to it.
function clickTimeline(time, y, track) {
  const nearest = highest(barsPointedAt(time, y, track)[1], (bar) => -Math.abs(bar.at - time));
  goTo(nearest && Math.abs(nearest.at - time) <= track.reach ? nearest.at : time);
}

runPainters.push(chooseRows);
new Track("waits", paintTimeline, describeTimeline, clickTimeline);
