// What the chosen finding's advice says to move, and where to: the trigger in its new place, and the point on the
// player's way at which the scene must start to load.

// Where the player was when the late scene began to load, and which way it was heading.
function approachOf(finding, scene) {
  const machine = machineNamed(finding.peer) ?? view.machine;
  const player = playersAt(view.run, machine, finding.at).find((each) => groundOf(each) === scene);
  if (!player) return null;
  const load = rowsBetween(machine.scenes.get(scene.index) ?? [], 0, finding.at).findLast(
    (change) => change.state === "loading",
  );
  const time = load?.at ?? finding.at;
  const leg = rowsBetween(pathsOf(view.run, machine).get(player.name), time, finding.at).find(
    ({ x0, y0, x1, y1 }) => x0 !== x1 || y0 !== y1,
  );
  if (!leg) return null;
  const length = Math.hypot(leg.x1 - leg.x0, leg.y1 - leg.y0);
  return {
    space: leg.space,
    point: pointOnLeg(leg, time),
    heading: [(leg.x1 - leg.x0) / length, (leg.y1 - leg.y0) / length],
  };
}

// Each side of a polygon moves outwards by `distance`.
function widenedPolygon(outline, distance) {
  const corners = outline.flatMap((x, i) => (i % 2 ? [] : [[x, outline[i + 1]]]));
  const sides = corners.map((from, i) => [from, corners[(i + 1) % corners.length]]);
  const outwards = Math.sign(sum(sides.map(([[x0, y0], [x1, y1]]) => x0 * y1 - x1 * y0)));
  return sides.flatMap(([[x0, y0], [x1, y1]]) => {
    const step = (outwards * distance) / (Math.hypot(x1 - x0, y1 - y0) || 1),
      [right, up] = [(y1 - y0) * step, (x0 - x1) * step];
    return [x0 + right, y0 + up, x1 + right, y1 + up];
  });
}

function widened(outline, distance) {
  if (outline.length > 5) return widenedPolygon(outline, distance);
  const [x0, y0, x1, y1, radius] = outline;
  if (radius !== undefined) return [x0, y0, x1, y1, radius + distance];
  return [x0 - distance, y0 - distance, x1 + distance, y1 + distance];
}

// A round shape's fifth number is its radius.
const shifted = (outline, by) =>
  outline.map((value, i) => (outline.length === 5 && i === 4 ? value : value + by[i % 2]));

// Null if the advice moves nothing that the map has.
function plannedRemedy() {
  const remedy = view.finding?.remedy,
    scene = subjectScene();
  if (!remedy || !scene || view.finding.run === undefined) return null;
  const { kind, trigger, distance } = remedy,
    approach = approachOf(view.finding, scene),
    back = approach?.heading.map((part) => -part * distance);
  const moved = (outline) =>
    kind === "volume" ? widened(outline, distance) : back && shifted(outline, back);
  const outlines = view.run.world.triggers
    .filter(({ name, isGate }) => name === trigger && isGate === (kind === "switcher"))
    .map(({ space, outline }) => ({ space, outline: moved(outline) }))
    .filter(({ outline }) => outline);
  const units = counted(distance, "unit");
  const words = { volume: `widen ${trigger} by ${units}`, switcher: `move ${trigger} back by ${units}` };
  return {
    outlines,
    arrow: approach && { space: approach.space, from: approach.point, to: shifted(approach.point, back) },
    text: words[kind] ?? `start loading ${units} sooner`,
  };
}

function paintRemedy(pen, plan, { outlines, arrow }) {
  // A pale edge keeps the green apart from that of an active scene.
  for (const style of [
    { stroke: "card", width: 4.5 },
    { stroke: "good", width: 2 },
  ]) {
    pen.shape((path) => outlines.forEach((outline) => traceOutline(path, plan, outline)), style);
    if (arrow)
      pen.arrow(...[arrow.from, arrow.to].flatMap((point) => plan.pointOf(arrow.space, ...point)), style);
  }
}

function nameRemedy(pen, plan, { outlines, arrow, text }) {
  if (!arrow && outlines.length === 0) return;
  const [x, y] = arrow ? plan.pointOf(arrow.space, ...arrow.to) : rectOfOutline(plan, outlines[0]);
  plan.label(pen, text, x + 4, y + 14, { ink: "good", isBoxed: true });
}
