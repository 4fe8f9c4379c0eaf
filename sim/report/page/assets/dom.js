// Elements and canvases. Users' text only ever becomes a text node or is painted, so it cannot be markup.

const byId = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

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

function setReadout(section, text, isBad = false) {
  Object.assign(section.querySelector(".readout"), { textContent: text, title: text }).classList.toggle(
    "bad",
    isBad,
  );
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

// `actions` has a function for each key's name.
function addKeys(target, actions) {
  target.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key](event);
  });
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

  // Text that is wider than `room` is cut short, or left out if too little would remain.
  text(text, x, y, { ink = "ink", align = "left", room = Infinity, bold = false, halo = false } = {}) {
    if (room < 16) return;
    const context = this.context;
    context.font = `${bold ? 700 : 400} 11px system-ui, sans-serif`;
    const width = context.measureText(text).width;
    if (width > room) {
      const kept = Math.floor((text.length * (room - 10)) / width);
      if (kept < 4) return;
      text = `${text.slice(0, kept)}\u2026`;
    }
    Object.assign(context, { globalAlpha: 1, textAlign: align, fillStyle: colour(ink) });
    if (halo) {
      Object.assign(context, { strokeStyle: colour("card"), lineWidth: 3 }).setLineDash([]);
      context.strokeText(text, x, y);
    }
    context.fillText(text, x, y);
  }
}
