// Unpacks what page.cpp has written, and looks things up in it.

const report = JSON.parse(byId("report").textContent);

// A table is a flat list of numbers whose first column is the time since the row before.
function unpack(numbers, width, makeRow) {
  const rows = [];
  for (let i = 0, at = 0; i < numbers.length; i += width) {
    at += numbers[i];
    rows.push(makeRow(at, ...numbers.slice(i + 1, i + width)));
  }
  return rows;
}

function groupBy(rows, key) {
  const groups = new Map();
  for (const row of rows) {
    if (!groups.has(row[key])) groups.set(row[key], []);
    groups.get(row[key]).push(row);
  }
  return groups;
}

// The index of the last row at or before `time`; -1 if there is none.
function indexAt(rows, time) {
  let low = 0,
    high = rows.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rows[middle].at <= time) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

const rowAt = (rows, time) => rows[indexAt(rows, time)];
// The rows that are in force at some time from `from` to `to`.
const rowsBetween = (rows, from, to) => rows.slice(Math.max(0, indexAt(rows, from)), indexAt(rows, to) + 1);

// Each row lasts until the next.
function chained(rows) {
  rows.forEach((row, i) => {
    row.until = rows[i + 1]?.at ?? Infinity;
  });
  return rows;
}

function unpackWorld(packed) {
  const shortNames = withoutSharedWords(packed.scenes.map(([name]) => name));
  const scenes = packed.scenes.map(([name, space, size, objects, ...box], index) => ({
    index,
    name,
    short: shortNames[index],
    space,
    size,
    objects,
    box: box.length ? box : null,
  }));
  return {
    spaces: packed.spaces,
    isGame: packed.isGame,
    isYDown: packed.isYDown,
    scenes,
    sceneNamed: new Map(scenes.map((scene) => [scene.name, scene])),
    triggers: packed.triggers.map(([name, space, volume, enabled, streams, outline]) => ({
      name,
      space,
      volume,
      enabled,
      streams,
      outline,
      isGate: volume < 0,
      isExit: volume === -2,
    })),
    portals: packed.portals.map(([from, x0, y0, to, x1, y1]) => [
      [from, x0, y0],
      [to, x1, y1],
    ]),
  };
}

// A scene of -2 marks the sum of so many small causes.
function unpackBill([cost, ...parts], world) {
  const causes = [];
  for (let i = 0; i < parts.length; i += 4) {
    const [work, scene, count, share] = parts.slice(i, i + 4);
    causes.push({
      work: report.works[work],
      scene: world.scenes[scene],
      isSum: scene === -2,
      count,
      cost: share,
    });
  }
  return { cost, causes };
}

// A machine that is not in the game is in no phase that matters, so its absence takes their place.
function withAbsences(phases, absences) {
  const isAbsent = (time) => absences.some(({ at, until }) => at <= time && time < until);
  const returns = absences.map(({ until }) => ({ ...rowAt(phases, until), at: until }));
  const present = [...returns, ...phases].filter(({ at, name }) => name && at < Infinity && !isAbsent(at));
  return chained([...absences.map((absence) => ({ ...absence })), ...present].sort((a, b) => a.at - b.at));
}

function unpackMachine(packed, world, texts) {
  const bills = packed.bills.map((bill) => unpackBill(bill, world));
  const steps = (numbers) => chained(unpack(numbers, 2, (at, value) => ({ at, value })));
  const histories = (rows, key) =>
    new Map([...groupBy(rows, key)].map(([name, own]) => [name, chained(own)]));
  const scenes = unpack(packed.scenes, 3, (at, scene, state) => ({ at, scene, state: report.states[state] }));
  const frames = unpack(packed.frames, 5, (at, length, count, flags, bill) => ({
    at,
    until: at + length,
    count,
    isLoadTime: flags & 1,
    isHitch: flags & 2,
    isMerged: flags & 4,
    ...bills[bill],
  }));
  const absences = unpack(packed.absences, 3, (at, length, text) => ({
    at,
    until: length < 0 ? Infinity : at + length,
    name: texts[text],
    isAbsence: true,
  }));
  const phases = unpack(packed.phases, 2, (at, phase) => ({ at, name: report.phases[phase] }));
  return {
    name: packed.name,
    budget: packed.budget,
    ceiling: packed.ceiling,
    frames,
    hitches: frames.filter((frame) => frame.isHitch),
    works: report.works.filter((work) =>
      bills.some((bill) => bill.causes.some((cause) => cause.work === work)),
    ),
    memory: steps(packed.memory),
    queue: steps(packed.queue),
    objects: steps(packed.objects),
    phases: withAbsences(phases, absences),
    scenes: histories(scenes, "scene"),
    hasFailedLoads: scenes.some((change) => change.state === "failed"),
    switches: histories(
      unpack(packed.switches, 3, (at, volume, enabled) => ({ at, volume, enabled })),
      "volume",
    ),
    players: histories(
      unpack(packed.legs, 9, (at, who, presence, space, x0, y0, x1, y1, length) => ({
        at,
        who: texts[who],
        presence: report.presences[presence],
        space,
        x0,
        y0,
        x1,
        y1,
        length,
      })),
      "who",
    ),
    waits: unpack(packed.waits, 6, (at, length, who, isTicket, end, text) => ({
      at,
      until: at + length,
      who: texts[who],
      isTicket,
      end: report.waitEnds[end],
      text: texts[text],
    })),
    steps: unpack(packed.steps, 3, (at, isFault, text) => ({ at, isFault, text: texts[text] })),
    log: unpack(packed.log, 2, (at, text) => ({ at, text: texts[text] })),
  };
}

const worlds = [],
  runs = []; // unpacked when first shown

function runNumbered(number) {
  if (runs[number]) return runs[number];
  const packed = report.runs[number];
  const world = (worlds[packed.world] ??= unpackWorld(report.worlds[packed.world]));
  const machines = packed.machines.map((machine) => unpackMachine(machine, world, packed.texts));
  return (runs[number] = { ...packed, number, world, machines });
}

const sceneStateAt = (machine, scene, time) =>
  rowAt(machine.scenes.get(scene.index) ?? [], time)?.state ?? "unloaded";

function pointOnLeg(leg, time) {
  const part = leg.length > 0 ? clamp((time - leg.at) / leg.length, 0, 1) : 1;
  return [leg.x0 + (leg.x1 - leg.x0) * part, leg.y0 + (leg.y1 - leg.y0) * part];
}

// The legs of every player, as this machine knows them or else as another does.
const pathsOf = (run, machine) => new Map([...run.machines, machine].flatMap((each) => [...each.players]));

function playersAt(run, machine, time) {
  return [...pathsOf(run, machine).values()]
    .map((legs) => rowAt(legs, time))
    .filter((leg) => leg && leg.presence !== "absent")
    .map((leg) => ({
      name: leg.who,
      presence: leg.presence,
      space: leg.space,
      point: pointOnLeg(leg, time),
    }));
}
