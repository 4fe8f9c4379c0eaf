// Elements and canvases. Users' text only ever becomes a text node or is painted, so it cannot be markup.

const byId = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const chunks = (items, size) => items.flatMap((item, i) => (i % size ? [] : [items.slice(i, i + size)]));
const middleOf = ([x, y, width, height]) => [x + width / 2, y + height / 2];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child || child === 0));
  return made;
}

const badge = (word, tone) => element("span", { className: `badge ${tone}` }, word);

const colours = new Map(); // of the present theme

function colour(name) {
  if (!colours.has(name)) colours.set(name, getComputedStyle(document.body).getPropertyValue(`--${name}`));
  return colours.get(name);
}

// A readout wraps, and keeps the height that it has once had, so that the chart under it does not jump about.
function setReadout(section, text, isBad = false) {
  const readout = section.querySelector(".readout");
  readout.classList.toggle("bad", isBad);
  if (readout.textContent === text) return;
  readout.textContent = text;
  readout.style.minHeight = `${readout.offsetHeight}px`;
}

function shrinkReadouts() {
  for (const readout of document.querySelectorAll(".readout")) readout.style.minHeight = "";
}

// Each entry is [words, colour's name, shape].
function setLegend(section, entries) {
  section
    .querySelector(".legend")
    .replaceChildren(
      ...entries.map(([words, name, shape = ""]) =>
        element("li", {}, element("i", { className: shape, style: `--swatch: var(--${name})` }), words),
      ),
    );
}

// Shows what `describe(x, y)` says of the point under the pointer.
function addTip(canvas, describe) {
  const tip = byId("tip");
  canvas.addEventListener("pointerleave", () => {
    tip.hidden = true;
  });
  canvas.addEventListener("pointermove", (event) => {
    tip.textContent = event.buttons ? "" : describe(event.offsetX, event.offsetY);
    tip.hidden = !tip.textContent;
    tip.style.left = `${Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 8)}px`;
    tip.style.top = `${Math.min(event.clientY + 16, innerHeight - tip.offsetHeight - 8)}px`;
  });
}

// `actions` has a function for each key's name. A key that an element has taken is not given to the page too.
function addKeys(target, actions) {
  target.addEventListener("keydown", (event) => {
    const isTaken = event.defaultPrevented || event.target.matches?.("select, input[type=search]");
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!view.run || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key](event);
  });
}

// `begin(x, y, event)` returns what to do on each `move`, at the `end` of a drag, and on a `click` without one.
function addDragging(canvas, begin) {
  let drag = null;
  const pointOf = ({ clientX, clientY }) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    drag = { start: pointOf(event), hasMoved: false, ...begin(...pointOf(event), event) };
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!drag) return;
    const [x, y] = pointOf(event);
    drag.hasMoved ||= Math.hypot(x - drag.start[0], y - drag.start[1]) >= 5;
    if (drag.hasMoved) drag.move(x, y);
  });
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    const ended = drag;
    drag = null;
    if (ended?.hasMoved) ended.end?.();
    else if (event.type === "pointerup") ended?.click?.(...ended.start);
  };
}

// The wheel alone keeps scrolling the page. A touchpad's pinch comes as the wheel with Ctrl.
function addWheelZoom(canvas, zoom) {
  canvas.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      zoom(Math.exp(clamp(-event.deltaY, -40, 40) / 100), event.offsetX, event.offsetY);
    },
    { passive: false },
  );
}

// Clears a canvas and draws on it in CSS pixels, with colours by name.
class Pen {
  constructor(canvas) {
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    canvas.width = Math.round(this.width * devicePixelRatio);
    canvas.height = Math.round(this.height * devicePixelRatio);
    this.context = canvas.getContext("2d");
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.context.textBaseline = "middle";
    this.context.lineJoin = "round";
  }

  box(x, y, width, height, name, alpha = 1) {
    this.context.globalAlpha = alpha;
    this.context.fillStyle = colour(name);
    this.context.fillRect(x, y, width, height);
  }

  // `trace` adds the path to the context.
  shape(trace, { fill, stroke, alpha = 1, width = 1, dash = [] }) {
    const context = this.context;
    context.globalAlpha = alpha;
    context.beginPath();
    trace(context);
    if (fill) {
      context.fillStyle = colour(fill);
      context.fill();
    }
    if (!stroke) return;
    context.strokeStyle = colour(stroke);
    context.lineWidth = width;
    context.setLineDash(dash);
    context.stroke();
  }

  line(x0, y0, x1, y1, style) {
    this.shape((path) => {
      path.moveTo(x0, y0);
      path.lineTo(x1, y1);
    }, style);
  }

  dot(x, y, radius, style) {
    this.shape((path) => path.arc(x, y, radius, 0, 2 * Math.PI), style);
  }

  diamond(x, y, radius, style) {
    this.shape((path) => {
      for (const [dx, dy] of [
        [0, -1],
        [1, 0],
        [0, 1],
        [-1, 0],
      ])
        path.lineTo(x + dx * radius, y + dy * radius);
      path.closePath();
    }, style);
  }

  // The head of an arrow that comes from the first point.
  arrowHead(x0, y0, x1, y1, style) {
    const angle = Math.atan2(y0 - y1, x0 - x1),
      barb = (turn) => [x1 + 7 * Math.cos(angle + turn), y1 + 7 * Math.sin(angle + turn)];
    this.shape(
      (path) => [barb(0.45), [x1, y1], barb(-0.45)].forEach((point) => path.lineTo(...point)),
      style,
    );
  }

  arrow(x0, y0, x1, y1, style) {
    this.line(x0, y0, x1, y1, style);
    this.arrowHead(x0, y0, x1, y1, style);
  }

  widthOf(text, bold = false) {
    this.context.font = `${bold ? 700 : 400} 11px system-ui, sans-serif`;
    return this.context.measureText(text).width;
  }

  // Text that is wider than `room` is cut short by `cut(text, letters)`, which gives nothing if too few remain.
  text(
    text,
    x,
    y,
    { ink = "ink", align = "left", room = Infinity, bold = false, halo = false, cut = cutEnd } = {},
  ) {
    if (room < 12) return;
    const whole = text,
      context = this.context;
    let width = this.widthOf(text, bold);
    for (let kept = Math.ceil((text.length * room) / width); width > room; width = this.widthOf(text, bold))
      text = cut(whole, --kept);
    Object.assign(context, { globalAlpha: 1, textAlign: align, fillStyle: colour(ink) });
    if (halo) {
      Object.assign(context, { strokeStyle: colour("card"), lineWidth: 3 }).setLineDash([]);
      context.strokeText(text, x, y);
    }
    context.fillText(text, x, y);
  }

  // Names often differ only at their end, so one that does not fit gives way to `short`, and then loses its middle.
  name(name, x, y, { short = name, ...style }) {
    const fits = this.widthOf(name, style.bold) <= (style.room ?? Infinity);
    this.text(fits ? name : short, x, y, { ...style, cut: cutMiddle });
  }
}

const cutEnd = (text, kept) => (kept < 4 ? "" : `${text.slice(0, kept)}\u2026`);

function cutMiddle(text, kept) {
  const head = kept < 8 ? 0 : Math.floor(kept * 0.4);
  return kept < 2 ? "" : `${text.slice(0, head)}${kept > 2 ? "\u2026" : ""}${text.slice(head - kept)}`;
}
