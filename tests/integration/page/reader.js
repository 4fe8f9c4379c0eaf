// Uses the page as a reader does, and sees only what a reader sees: its words and its pixels.

const find = (selector) => document.querySelector(selector);
const readout = (id) => find(`#${id} .readout`).textContent;
const clock = () => Math.round(parseFloat(find("#clock").textContent) * 1e6);
const sliderRange = () => [Number(find("#slider").min), Number(find("#slider").max)];
const tests = [],
  thrown = [];

addEventListener("error", (event) => thrown.push(event.message));

const test = (name, body) => tests.push({ name, body });

// check.sh reads the outcomes from the browser's console.
async function runTests() {
  const say = (text) => console.log(`outcome: ${text} ;;`);
  await until(() => document.readyState === "complete");
  dispatchEvent(new Event("resize")); // which paints the words again, now that they are noted
  for (const { name, body } of tests) {
    try {
      const remark = await body();
      if (thrown.length > 0) throw new Error(thrown.splice(0).join("; "));
      say(`ok ${name}${remark ? `: ${remark}` : ""}`);
    } catch (error) {
      say(`FAILED ${name}: ${error.message}`);
    }
  }
  say("done");
}

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function until(holds) {
  for (let tries = 0; !holds(); ++tries) {
    expect(tries < 1000, `it never came true that ${holds}`);
    await pause(20);
  }
}

function expect(holds, what) {
  if (!holds) throw new Error(what);
}

const expectText = (text, part) => expect(text.includes(part), `"${text}" lacks "${part}"`);
const expectClock = (time) =>
  expect(
    find("#clock").textContent === `${(time / 1e6).toFixed(3)} s`,
    `the clock says ${find("#clock").textContent} at ${time} us`,
  );

const cardOf = ({ message }) =>
  [...document.querySelectorAll(".finding")].find((card) => card.querySelector("p").textContent === message);

// Clicks the first finding of a kind in the JSON results, and returns it.
function clickFinding(kind) {
  const finding = results.scenarios
    .flatMap((scenario) => scenario.findings)
    .find((each) => each.kind === kind);
  cardOf(finding).querySelector("button").click();
  return finding;
}

const press = (selector, key) =>
  find(selector).dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));

// Presses at the first point of a canvas, and lets go at the last.
function drag(selector, points, keys = {}) {
  const { left, top } = find(selector).getBoundingClientRect();
  const send = (type, [x, y]) =>
    find(selector).dispatchEvent(new PointerEvent(type, { clientX: left + x, clientY: top + y, ...keys }));
  send("pointerdown", points[0]);
  for (const point of points.slice(1)) send("pointermove", point);
  send("pointerup", points.at(-1));
}

function slideTo(time) {
  find("#slider").value = time;
  find("#slider").dispatchEvent(new Event("input"));
}

// The pixels of a view that have one of the style sheet's colours.
function pixels(id, colour) {
  const canvas = find(`#${id} canvas`),
    { width, height } = canvas;
  const wanted = parseInt(getComputedStyle(canvas).getPropertyValue(`--${colour}`).slice(1), 16);
  const data = canvas.getContext("2d").getImageData(0, 0, width, height).data,
    found = [];
  for (let i = 0; i < data.length; i += 4) {
    const isWanted = ((data[i] << 16) | (data[i + 1] << 8) | data[i + 2]) === wanted && data[i + 3] === 255;
    if (isWanted) found.push({ x: (i / 4) % width, y: Math.floor(i / 4 / width) });
  }
  return found;
}

const picture = (id) => find(`#${id} canvas`).toDataURL();

// The words on each canvas, with their places. Painting a canvas begins with a call of `scale`.
const painted = new Map(),
  context = CanvasRenderingContext2D.prototype,
  { scale, fillText } = context;
context.scale = function (...factors) {
  painted.set(this.canvas, []);
  scale.apply(this, factors);
};
context.fillText = function (text, x, y) {
  painted.get(this.canvas).push({ text, x, y });
  fillText.call(this, text, x, y);
};
const words = (id) => painted.get(find(`#${id} canvas`));
