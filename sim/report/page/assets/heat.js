// Where players were when frames hitched and scenes were late, over several runs of the scenario.

const troubles = [
  { one: "hitch", many: "hitches", ink: "bad", mark: "dot", legend: "round" },
  { one: "late scene", many: "late scenes", ink: "objects", mark: "diamond", legend: "diamond" },
];

// Glows add up where spots are close; the mark in the middle tells the two kinds apart without colour.
function paintSpots(pen, plan, { spots }, { ink, mark }) {
  const most = spots.reduce((count, spot) => Math.max(count, spot[3]), 1);
  const largest = 24 * clamp(8 / Math.sqrt(Math.max(spots.length, plan.visible.length)), 0.4, 1);
  for (const [space, x, y, count] of spots) {
    const [left, top] = plan.pointOf(space, x, y),
      weight = Math.sqrt(count / most),
      radius = largest * (0.45 + 0.55 * weight);
    if (!plan.isInSight([left - radius, top - radius, 2 * radius, 2 * radius])) continue;
    const glow = pen.context.createRadialGradient(left, top, 0, left, top, radius);
    glow.addColorStop(0, colour(ink));
    glow.addColorStop(1, `${colour(ink)}00`);
    Object.assign(pen.context, { fillStyle: glow, globalAlpha: 0.3 + 0.6 * weight });
    pen.context.fillRect(left - radius, top - radius, 2 * radius, 2 * radius);
    pen[mark](left, top, Math.max(1.2, radius / 6), { fill: ink });
    if (spots.length <= 16 && count > 1)
      pen.text(grouped(count), left, top + 13, { ink, align: "center", bold: true, halo: true });
  }
}

function heatText({ runs: count, kinds }) {
  const parts = kinds.flatMap(({ total, blamed }, kind) => {
    const scenes = blamed
      .slice(0, 2)
      .map(([scene, times]) => `${view.run.world.scenes[scene].name}: ${grouped(times)}`);
    const { one, many } = troubles[kind];
    return total > 0
      ? [counted(total, one, many) + (scenes.length > 0 ? ` (${scenes.join(", ")})` : "")]
      : [];
  });
  const all = view.scenario.runs,
    runs = count < all ? `${grouped(count)} of the ${counted(all, "run")}` : counted(count, "run");
  return `in ${runs}: ${parts.join(", ") || "no hitch and no late scene"}`;
}

function paintHeat(pen, plan) {
  const { heat } = view.scenario,
    unreached = new Set(unreachedScenes());
  // A saved replay may have a world of its own, on which the others' spots would be out of place.
  const fits = heat.world === report.runs[view.run.number].world;
  plan.paintScenes(pen, (scene) => (unreached.has(scene.name) ? "card" : "wash"));
  plan.paintPortals(pen);
  plan.strikeOut(pen, unreached);
  // The rarer kind goes on top.
  const order = heat.kinds[0].spots.length < heat.kinds[1].spots.length ? [1, 0] : [0, 1];
  if (fits) for (const kind of order) paintSpots(pen, plan, heat.kinds[kind], troubles[kind]);
  plan.paintNames(pen, () => false);
  plan.paintPlayers(pen, playersAt(view.run, view.machine, view.time));
  setReadout(plan.section, fits ? heatText(heat) : "none for this run's world");
  setLegend(plan.section, [
    ...troubles.map(({ one, ink, legend }) => [`player at a ${one}`, ink, legend]),
    ...(unreached.size > 0 ? [["never reached", "soft", "struck"]] : []),
  ]);
}

function describeHeat(scene) {
  return view.scenario.heat.kinds.flatMap(({ blamed }, kind) =>
    blamed
      .filter(([index]) => index === scene.index)
      .map(([, times]) => `caused ${counted(times, troubles[kind].one, troubles[kind].many)}`),
  );
}

new Plan("heat", paintHeat, describeHeat);
