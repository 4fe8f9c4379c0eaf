// Numbers in words, as the terminal has them. All times on this page are microseconds.

const millisecond = 1e3,
  second = 1e6;

const grouped = (number) => number.toLocaleString("en-US");
const counted = (number, one, many = one + "s") => `${grouped(number)} ${number === 1 ? one : many}`;
const withUnit = (value, unit) => `${Number(value.toFixed(value < 10 ? 2 : 1))} ${unit}`;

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

function listed(names, most) {
  const rest = names.length - most;
  return names.slice(0, most).join(", ") + (rest > 0 ? ` and ${grouped(rest)} more` : "");
}
