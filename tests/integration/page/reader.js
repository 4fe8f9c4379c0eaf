// Uses the page as a reader does, and sees only what a reader sees: its words and its pixels.

const find = (selector) => document.querySelector(selector);
const readout = (id) => find(`#${id} .readout`).textContent;
const outcome = Object.assign(document.createElement("pre"), { id: "outcome" });
const thrown = [];

document.body.append("\n", outcome);
addEventListener("error", (event) => thrown.push(event.message));

function test(name, body) {
  try {
    const remark = body();
    if (thrown.length > 0) throw new Error(thrown.splice(0).join("; "));
    outcome.append(`ok ${name}${remark ? `: ${remark}` : ""}\n`);
  } catch (error) {
    outcome.append(`FAILED ${name}: ${error.message}\n`);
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

const press = (selector, key) => find(selector).dispatchEvent(new KeyboardEvent("keydown", { key }));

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
