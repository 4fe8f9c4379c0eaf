// What the charts share: one axis of time, its cursor, and the ways to move along it.

const gutter = 104; // for labels, on the left

let selection = null; // the times between which the pointer is being dragged

function goToHitch(direction) {
  const hitches = view.machine.hitches.filter((frame) => (frame.at - view.time) * direction > 0);
  if (hitches.length > 0) goTo(hitches.at(direction > 0 ? 0 : -1).at);
}

// The cursor follows, to the costliest frame there, unless it is inside already.
function zoomInto(from, to) {
  const worst = costliestBetween(from, to),
    isInside = view.time >= from && view.time <= to;
  show({
    ...rangeOf(from, to - from),
    time: isInside ? view.time : Math.min(Math.max(from, worst?.at ?? 0), view.run.end),
  });
}

function stepTime(direction, event) {
  goTo(
    view.time +
      direction * Math.max(view.machine.budget, (view.to - view.from) / (event.shiftKey ? 10 : 200)),
  );
}

addKeys(document, {
  ArrowLeft: (event) => stepTime(-1, event),
  ArrowRight: (event) => stepTime(1, event),
  Home: () => goTo(0),
  End: () => goTo(Infinity),
  "+": () => zoomTime(2),
  "=": () => zoomTime(2),
  "-": () => zoomTime(1 / 2),
  0: showWholeRun,
  n: () => goToHitch(1),
  p: () => goToHitch(-1),
  "[": () => panTime((view.from - view.to) / 4),
  "]": () => panTime((view.to - view.from) / 4),
});

function tickTimes(width) {
  const step = roundUp((view.to - view.from) / Math.max(5, width / 80)),
    times = [];
  for (let i = Math.ceil(view.from / step); i * step <= view.to; ++i) times.push(i * step);
  return times;
}

class Track {
  // `paint(pen, track)` draws the chart, and `describe(time, y, track)` words what is at a point of it.
  // `click` has the same arguments.
  constructor(id, paint, describe, click = (time) => goTo(time)) {
    this.section = byId(id);
    this.canvas = this.section.querySelector("canvas");
    runPainters.push(() => this.section.hidden || this.draw(paint));
    addTip(this.canvas, (x, y) => (x < gutter ? "" : describe(this.timeAt(x), y, this)));
    addWheelZoom(this.canvas, (factor, x) => zoomTime(factor, this.timeAt(x)));
    this.addWheelPanning();
    addDragging(this.canvas, (startX, startY, event) => ({
      ...(event.shiftKey ? this.panningFrom(startX) : this.selectingFrom(startX)),
      click: (x, y) => click(x < gutter ? view.time : this.timeAt(x), y, this),
    }));
  }

  x(time) {
    return gutter + clamp((time - view.from) / (view.to - view.from), 0, 1) * this.width;
  }
  timeAt(x) {
    return view.from + clamp((x - gutter) / this.width, 0, 1) * (view.to - view.from);
  }

  // The time that a few pixels stand for, within which a thin mark counts as pointed at.
  get reach() {
    return (4 * (view.to - view.from)) / this.width;
  }

  // For each column of pixels, the highest of the rows that touch it. However far out the zoom, a spike stays.
  highestByColumn(rows, height) {
    const columns = new Array(this.width).fill(null);
    for (const row of rowsBetween(rows, view.from, view.to)) {
      if (row.until < view.from) continue;
      const first = Math.min(Math.floor(this.x(row.at) - gutter), this.width - 1);
      const last = Math.max(first, Math.ceil(this.x(Math.min(row.until, view.run.end)) - gutter) - 1);
      for (let i = first; i <= last; ++i) {
        if (!columns[i] || height(row) > height(columns[i])) columns[i] = row;
      }
    }
    return columns;
  }

  draw(paint) {
    const pen = new Pen(this.canvas);
    this.width = Math.max(1, pen.width - gutter - 2);
    pen.box(this.x(view.run.end), 0, this.x(Infinity) - this.x(view.run.end), pen.height, "wash");
    for (const time of tickTimes(this.width))
      pen.box(Math.round(this.x(time)), 0, 1, pen.height, "line", 0.5);
    paint(pen, this);
    if (selection)
      pen.box(
        this.x(selection[0]),
        0,
        this.x(selection[1]) - this.x(selection[0]),
        pen.height,
        "accent",
        0.2,
      );
    if (view.time < view.from || view.time > view.to) return;
    // Dashed, so that it does not hide the spike that it points at.
    const x = Math.round(this.x(view.time)) - 0.5;
    pen.line(x, 0, x, pen.height, { stroke: "ink", dash: [3, 3] });
  }

  selectingFrom(startX) {
    const move = (x) => {
      selection = [this.timeAt(startX), this.timeAt(x)].sort((a, b) => a - b);
      show();
    };
    const end = () => {
      const [from, to] = selection;
      selection = null;
      if ((to - from) / this.reach >= 1) zoomInto(from, to);
      else show();
    };
    return { move, end };
  }

  panningFrom(startX) {
    const { from, to } = view;
    return { move: (x) => show(rangeOf(from - ((x - startX) / this.width) * (to - from), to - from)) };
  }

  // A touchpad scrolls sideways, and so does a wheel with Shift.
  addWheelPanning() {
    const pan = (event) => {
      const pixels = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
      if (event.defaultPrevented || Math.abs(pixels) < Math.abs(event.deltaY)) return;
      event.preventDefault();
      panTime((pixels / this.width) * (view.to - view.from));
    };
    this.canvas.addEventListener("wheel", pan, { passive: false });
  }
}
