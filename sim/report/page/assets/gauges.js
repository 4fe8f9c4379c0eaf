// Memory, the disk queue and a real game's objects: each a level that steps up and down.

const levelAt = (steps, time) => rowAt(steps, time)?.value ?? 0;

function paintGauge(pen, track, steps, { fill, limit, words }) {
  const columns = track.highestByColumn(steps, (step) => step.value);
  const peak = columns.reduce((most, step) => Math.max(most, step?.value ?? 0), 0);
  // A ceiling far above the peak would flatten the chart.
  const showsLimit = limit > 0 && limit < peak * 3;
  const scale = Math.max(peak, showsLimit ? limit : 0, 1);
  const y = (value) => pen.height - 1 - (value / scale) * (pen.height - 8);
  columns.forEach((step, i) => {
    if (!step?.value) return;
    const name = limit > 0 && step.value > limit ? "bad" : fill;
    pen.box(gutter + i, y(step.value), 1, y(0) - y(step.value), name, 0.45);
    pen.box(gutter + i, y(step.value), 1, 1.5, name);
  });
  pen.box(gutter, y(0), track.width, 1, "line");
  if (showsLimit) {
    pen.line(gutter, y(limit), pen.width, y(limit), { stroke: "bad", dash: [6, 3] });
    pen.text(`limit ${words(limit)}`, gutter - 6, y(limit), { align: "right", ink: "bad" });
  }
  if (peak > 0 && (!showsLimit || Math.abs(y(limit) - y(peak)) > 11)) {
    pen.text(words(peak), gutter - 6, y(peak), { align: "right", ink: "soft" });
  }
}

function memoryText(time) {
  const { memory, ceiling } = view.machine;
  if (memory.length === 0) return "not recorded";
  return bytesText(levelAt(memory, time)) + (ceiling > 0 ? ` (limit ${bytesText(ceiling)})` : "");
}

function queueText(time) {
  const { queue, scenes } = view.machine,
    depth = levelAt(queue, time);
  const reads = [...scenes.values()]
    .map((changes) => rowAt(changes, time))
    .filter((change) => change?.state === "loading")
    .sort((a, b) => a.at - b.at)
    .map((change) => `${view.run.world.scenes[change.scene].name} for ${durationText(time - change.at)}`);
  return depth === 0 ? "idle" : counted(depth, "read") + (reads.length > 0 ? `: ${listed(reads, 6)}` : "");
}

new Track(
  "memory",
  (pen, track) => {
    const { memory, ceiling } = view.machine;
    paintGauge(pen, track, memory, { fill: "objects", limit: ceiling, words: bytesText });
    setReadout(track.section, memoryText(view.time), ceiling > 0 && levelAt(memory, view.time) > ceiling);
  },
  memoryText,
);

new Track(
  "disk",
  (pen, track) => {
    paintGauge(pen, track, view.machine.queue, { fill: "loading", words: (depth) => counted(depth, "read") });
    setReadout(track.section, queueText(view.time));
  },
  queueText,
);

const objectsText = (time) =>
  rowAt(view.machine.objects, time)
    ? `${grouped(levelAt(view.machine.objects, time))} at the last count`
    : "not counted yet";

new Track(
  "objects",
  (pen, track) => {
    paintGauge(pen, track, view.machine.objects, { fill: "objects", words: grouped });
    setReadout(track.section, objectsText(view.time));
  },
  objectsText,
);
