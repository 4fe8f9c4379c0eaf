// A strip of the whole run, with its hitches and the part that the charts show. Dragging it pans them.

const overview = byId("overview");
const overviewTimeAt = (x) => (x / overview.clientWidth) * axisEnd(view.run);

runPainters.push(() => {
  const pen = new Pen(overview),
    x = (time) => (time / axisEnd(view.run)) * pen.width;
  pen.box(0, 3, pen.width, pen.height - 6, "line");
  for (const hitch of view.machine.hitches) pen.box(x(hitch.at) - 1, 3, 2, pen.height - 6, "bad");
  const width = Math.max(6, x(view.to) - x(view.from)),
    left = clamp((x(view.from) + x(view.to) - width) / 2, 0, pen.width - width);
  pen.box(left, 0, width, pen.height, "accent", 0.2);
  pen.shape((path) => path.rect(left + 0.5, 0.5, width - 1, pen.height - 1), { stroke: "accent" });
});

addDragging(overview, (startX) => {
  const length = view.to - view.from,
    held = overviewTimeAt(startX) - view.from;
  const grip = held >= 0 && held <= length ? held : length / 2;
  const move = (x) => show(rangeOf(overviewTimeAt(x) - grip, length));
  return { move, click: move };
});
