// Numbers in words, as the terminal has them. All times on this page are microseconds.

const millisecond = 1e3,
  second = 1e6;

const grouped = (number) => number.toLocaleString("en-US");
const counted = (number, one, many = one + "s") => `${grouped(number)} ${number === 1 ? one : many}`;
const withUnit = (value, unit) => `${Number(value.toFixed(value < 10 ? 2 : 1))} ${unit}`;

// To the next of 1, 2, 5, 10, 20 and so on.
function roundUp(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * [1, 2, 5, 10].find((factor) => factor * power >= least);
}

function durationText(time) {
  if (time >= 600 * second) return withUnit(time / (60 * second), "min");
  if (time >= second) return withUnit(time / second, "s");
  return time >= 100 || time === 0 ? withUnit(time / millisecond, "ms") : withUnit(time, "us");
}

const momentText = (time) => `${(time / second).toFixed(3)} s`;

function bytesText(bytes) {
  if (bytes >= 1e9) return withUnit(bytes / 1e9, "GB");
  return bytes >= 1e6 ? withUnit(bytes / 1e6, "MB") : withUnit(bytes / 1e3, "kB");
}

// `total` counts those too whose names are not at hand.
function listed(names, most, total = names.length) {
  const rest = total - Math.min(most, names.length);
  return names.slice(0, most).join(", ") + (rest > 0 ? ` and ${grouped(rest)} more` : "");
}

// Names without the first and the last words that most of them have, though a number keeps the word before it:
// "castle_room_07.tscn" becomes "...room_07".
function withoutSharedWords(names) {
  const breaksOf = (name) => [...name.matchAll(/[ _./-]/g)].map((match) => match.index);
  const withoutShared = (texts, endsOf, remove) => {
    const counts = new Map();
    for (const end of texts.flatMap(endsOf)) counts.set(end, (counts.get(end) ?? 0) + 1);
    return texts.map((text) => {
      const shared = endsOf(text).find((end) => counts.get(end) > Math.max(1, texts.length / 2));
      return shared ? remove(text, shared) : text;
    });
  };
  const stems = withoutShared(
    names,
    (name) => breaksOf(name).map((at) => name.slice(at)),
    (name, end) => name.slice(0, -end.length),
  );
  return withoutShared(
    stems,
    (name) =>
      breaksOf(name)
        .map((at) => name.slice(0, at + 1))
        .filter((start) => /[^\d _./-]/.test(name.slice(start.length)))
        .reverse(),
    (name, start) => `\u2026${name.slice(start.length)}`,
  );
}
