// The world at one moment: scenes by state, triggers, and the players with their paths.

// An outline is a box, a box with a radius round it, or the corners of a polygon.
function traceOutline(path, plan, { space, outline }) {
  if (outline.length > 5) {
    path.moveTo(...plan.pointOf(space, outline[0], outline[1]));
    for (let i = 2; i < outline.length; i += 2)
      path.lineTo(...plan.pointOf(space, outline[i], outline[i + 1]));
    path.closePath();
    return;
  }
  const [x0, , x1, , radius = 0] = outline;
  const rect = rectOfOutline(plan, { space, outline });
  if (plan.isInSight(rect))
    path.roundRect(...rect, radius > 0 ? (rect[2] * radius) / (x1 - x0 + 2 * radius) : 0);
}

function rectOfOutline(plan, { space, outline }) {
  const radius = outline.length === 5 ? outline[4] : 0,
    corners = chunks(outline, 2).filter((corner) => corner.length === 2);
  const corner = (pick, margin) =>
    plan.pointOf(space, ...[0, 1].map((axis) => pick(...corners.map((each) => each[axis])) + margin));
  return rectBetween(corner(Math.min, -radius), corner(Math.max, radius));
}

// Those that stream the finding's scene stand out, since they are what a designer would move.
function paintTriggers(pen, plan) {
  const subject = subjectScene()?.index,
    isCrowded = plan.visible.length > 20;
  const isEnabled = (trigger) =>
    rowAt(view.machine.switches.get(trigger.volume) ?? [], view.time)?.enabled ?? trigger.enabled;
  const paint = (test, style) =>
    pen.shape((path) => {
      for (const trigger of view.run.world.triggers.filter(test)) traceOutline(path, plan, trigger);
    }, style);
  // In a crowd, volumes could not be told apart, and would hide those that a finding is about.
  if (plan.visible.length <= 200 && !(isCrowded && view.finding)) {
    paint((trigger) => !trigger.isGate && isEnabled(trigger), {
      stroke: "accent",
      alpha: isCrowded ? 0.2 : 0.6,
      dash: [4, 3],
    });
  }
  paint((trigger) => !trigger.isGate && !isEnabled(trigger), { stroke: "soft", alpha: 0.5, dash: [1, 4] });
  paint((trigger) => trigger.isGate, { stroke: "reset", alpha: 0.7 });
  paint((trigger) => trigger.streams.includes(subject), { stroke: "bad", width: 1.5, dash: [4, 3] });
}

// A switcher's two gates share one name.
function nameTriggers(pen, plan) {
  const subject = subjectScene()?.index,
    named = new Set();
  for (const trigger of view.run.world.triggers.filter(({ streams }) => streams.includes(subject))) {
    const rect = rectOfOutline(plan, trigger),
      [x, y, , height] = plan.clipped(rect);
    if (named.has(trigger.name) || named.size === 4 || !plan.isInSight(rect)) continue;
    named.add(trigger.name);
    plan.label(pen, trigger.name, x + 3, y + height - 8, { ink: "bad", isBoxed: true });
  }
}

function tracePaths(path, plan, from, to) {
  for (const legs of pathsOf(view.run, view.machine).values()) {
    for (const leg of rowsBetween(legs, from, to)) {
      // A log that gives only positions has legs that take no time.
      path.moveTo(...plan.pointOf(leg.space, ...(leg.at >= from ? [leg.x0, leg.y0] : pointOnLeg(leg, from))));
      path.lineTo(...plan.pointOf(leg.space, ...pointOnLeg(leg, Math.min(to, leg.until))));
    }
  }
}

// Rounding may leave a player a hair outside the scene that it has just entered.
function groundOf({ space, point: [x, y] }) {
  const holds = ({ box }, slack) =>
    x >= box[0] - slack && x <= box[2] + slack && y >= box[1] - slack && y <= box[3] + slack;
  const under = view.run.world.scenes.filter(
    (scene) => scene.box && scene.space === space && holds(scene, (scene.box[2] - scene.box[0]) / 1e3),
  );
  return under.includes(subjectScene()) ? subjectScene() : under.at(-1);
}

function mapText(players, stateOf) {
  const subject = subjectScene();
  const places = players.map((player) => {
    const ground = groundOf(player);
    return `${player.name} ${player.presence === "standing" ? "in" : "arriving in"} ${ground?.name ?? "no scene"}`;
  });
  return [subject && `${subject.name} is ${stateOf(subject)}`, listed(places, 4) || "no players"]
    .filter(Boolean)
    .join("; ");
}

function paintMap(pen, plan) {
  const { run, machine, time } = view,
    players = playersAt(run, machine, time);
  const stateOf = (scene) => sceneStateAt(machine, scene, time);
  const remedy = plannedRemedy();
  plan.paintScenes(pen, stateOf);
  plan.paintPortals(pen);
  paintTriggers(pen, plan);
  pen.shape(
    (path) =>
      tracePaths(path, plan, Math.min(time, view.from) - 60 * second, Math.max(time, view.to) + 60 * second),
    { stroke: "ink", alpha: 0.22 },
  );
  pen.shape((path) => tracePaths(path, plan, time - 15 * second, time), {
    stroke: "ink",
    width: 2,
    alpha: 0.8,
  });
  if (remedy) paintRemedy(pen, plan, remedy);
  plan.paintNames(pen, (scene) => stateOf(scene) !== "unloaded");
  plan.paintPlayers(pen, players);
  nameTriggers(pen, plan);
  if (remedy) nameRemedy(pen, plan, remedy);
  plan.setScale();

  const { triggers, portals } = run.world;
  setReadout(plan.section, mapText(players, stateOf));
  setLegend(
    plan.section,
    [
      ...report.states
        .filter((state) => state !== "failed" || machine.hasFailedLoads)
        .map((state) => [state, state]),
      triggers.some((trigger) => !trigger.isGate) && ["volume", "accent", "dashed"],
      triggers.some((trigger) => trigger.isGate && !trigger.isExit) && ["gate", "reset", "outline"],
      triggers.some((trigger) => trigger.isExit) && ["exit", "reset", "outline"],
      portals.length > 0 && ["portal", "accent", "dashed"],
      remedy && [`advice: ${remedy.text}`, "good", "outline"],
    ].filter(Boolean),
  );
}

function describeScene(scene) {
  const change = rowAt(view.machine.scenes.get(scene.index) ?? [], view.time);
  const triggers = view.run.world.triggers.filter((trigger) => trigger.streams.includes(scene.index));
  const beyondPortals = view.run.world.portals
    .map((ends) => ends.map(([space, ...point]) => ({ space, point })))
    .filter((ends) => ends.some((end) => end.space === scene.space && groundOf(end) === scene))
    .flatMap((ends) =>
      ends
        .map(groundOf)
        .filter((other) => other && other !== scene)
        .map(({ name }) => name),
    );
  return [
    change ? `${change.state} since ${momentText(change.at)}` : "not loaded yet",
    `${bytesText(scene.size)}, ${counted(scene.objects, "object")}`,
    ...(triggers.length > 0
      ? [`streamed by ${listed([...new Set(triggers.map((trigger) => trigger.name))], 4)}`]
      : []),
    ...(beyondPortals.length > 0 ? [`portals to ${listed(beyondPortals, 6)}`] : []),
  ];
}

new Plan("map", paintMap, describeScene);
