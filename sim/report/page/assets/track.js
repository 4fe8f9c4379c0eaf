// What the charts share: one axis of time, its cursor, and the ways to move along it.

const gutter = 104; // for labels, on the left

let selection = null; // the times between which the pointer is being dragged

function goToHitch(direction) {
  const hitches = view.machine.frames.filter(
    (frame) => frame.isHitch && (frame.at - view.time) * direction > 0,
  );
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

const timeKeys = {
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
};
addKeys(byId("slider"), timeKeys);

function tickTimes(width) {
  const least = ((view.to - view.from) * 80) / width,
    power = 10 ** Math.floor(Math.log10(least));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= least);
  const times = [];
  for (let i = Math.ceil(view.from / step); i * step <= view.to; ++i) times.push(i * step);
  return times;
}

class Track {
  // `paint(pen, track)` draws the chart, and `describe(time, y, track)` words what is at a point of it.
  constructor(id, paint, describe) {
    this.section = byId(id);
    this.canvas = this.section.querySelector("canvas");
    runPainters.push(() => this.draw(paint));
    addTip(this.canvas, (x, y) => (x < gutter ? "" : describe(this.timeAt(x), y, this)));
    addKeys(this.canvas, timeKeys);
    addWheelZoom(this.canvas, (factor, x) => zoomTime(factor, this.timeAt(x)));
    this.addDragging();
  }

  x(time) {
    return gutter + clamp((time - view.from) / (view.to - view.from), 0, 1) * this.width;
  }
  timeAt(x) {
    return view.from + clamp((x - gutter) / this.width, 0, 1) * (view.to - view.from);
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

  addDragging() {
    let start = null;
    this.canvas.onpointerdown = (event) => {
      if (event.button !== 0) return;
      start = event.offsetX;
      if (event.isTrusted) this.canvas.setPointerCapture(event.pointerId);
    };
    this.canvas.onpointermove = (event) => {
      if (start === null || (!selection && Math.abs(event.offsetX - start) < 5)) return;
      selection = [this.timeAt(start), this.timeAt(event.offsetX)].sort((a, b) => a - b);
      show();
    };
    this.canvas.onpointerup = this.canvas.onpointercancel = (event) => {
      const chosen = selection,
        wasClicked = start !== null && event.type === "pointerup";
      start = selection = null;
      if (chosen) zoomInto(...chosen);
      else if (wasClicked) goTo(this.timeAt(event.offsetX));
    };
  }
}
