// A real game has no world file, so its map is its scenes and the ways that the runs took between them.

const nodeHeight = 24,
  mostUnreachedNodes = 24;

// Each way is {from, to, controls}, between scenes. One without a `from` leads to a scene that the game starts in.
function waysOf(scenario, world) {
  const ways = scenario.ways.map(([from, to, controls]) => ({
    from: world.sceneNamed.get(from),
    to: world.sceneNamed.get(to),
    controls: controls.map((control) => control || "the game itself"),
  }));
  return ways.filter((way) => way.to);
}

// The scenes by how many steps they are from the start.
function stepsFromStart(ways) {
  const seen = new Set(),
    steps = [];
  for (let last = [undefined]; last.length > 0; steps.push(last)) {
    last = [...new Set(ways.filter((way) => last.includes(way.from)).map((way) => way.to))];
    last = last.filter((scene) => !seen.has(scene) && seen.add(scene));
  }
  const others = new Set(
    ways.flatMap((way) => [way.from, way.to]).filter((scene) => scene && !seen.has(scene)),
  );
  return [...steps, [...others]].filter((scenes) => scenes.length > 0);
}

// A column for each step, in bands that wind like a snake. What was never reached lies in rows underneath.
function layOutGame(world, width, height) {
  const ways = waysOf(view.scenario, world),
    steps = stepsFromStart(ways);
  const unreached = unreachedScenes()
    .slice(0, mostUnreachedNodes)
    .map((name) => world.sceneNamed.get(name));
  const layout = { width, height, ways, rects: [], titles: [], projections: new Map() };
  const chipRoom = placeChips({ chips: unreached, extent: {} }, { x: 0, y: 0, width, height }, layout.rects);
  const columns = clamp(Math.floor(width / 150), 1, Math.max(1, steps.length)),
    bands = chunks(steps, columns);
  const depthOf = (band) => Math.max(...band.map((scenes) => scenes.length));
  const cellWidth = width / columns,
    rowHeight = (height - chipRoom) / sum(bands.map(depthOf));
  const size = [Math.min(150, cellWidth * 0.6), Math.min(nodeHeight, rowHeight * 0.7)];
  bands.forEach((band, i) => {
    const top = sum(bands.slice(0, i).map(depthOf)) * rowHeight;
    band.forEach((scenes, step) => {
      const x = ((i % 2 ? columns - 1 - step : step) + 0.5) * cellWidth;
      scenes.forEach((scene, row) => {
        const y = top + ((row + 0.5) * depthOf(band) * rowHeight) / scenes.length;
        layout.rects[scene.index] = [x - size[0] / 2, y - size[1] / 2, ...size];
      });
    });
  });
  return { ...layout, order: [...steps.flat(), ...unreached] };
}

// Where a line from the middle of a rectangle towards a point leaves it.
function edgeTowards([x, y, width, height], [pointX, pointY]) {
  const [middleX, middleY] = middleOf([x, y, width, height]),
    [right, down] = [pointX - middleX, pointY - middleY];
  const part = Math.min((width / 2 + 2) / Math.abs(right), (height / 2 + 2) / Math.abs(down));
  return [middleX + right * part, middleY + down * part];
}

// It bends to its left, so that a way and the way back are apart, and a long one passes round other scenes.
function paintWay(pen, plan, { from, to, controls }, isLabelled) {
  const rects = [plan.rectOf(from), plan.rectOf(to)],
    [[x0, y0], [x1, y1]] = rects.map(middleOf);
  const lean = 0.2,
    bend =
      from === to
        ? [x0, y0 - rects[0][3] / 2 - 26]
        : [(x0 + x1) / 2 + (y1 - y0) * lean, (y0 + y1) / 2 - (x1 - x0) * lean];
  const [start, end] = rects.map((rect) => edgeTowards(rect, bend));
  if (from === to) [start[0], end[0]] = [x0 - 14, x0 + 14];
  const style = { stroke: "accent", alpha: isLabelled ? 1 : 0.35, width: 1.25 };
  pen.shape((path) => {
    path.moveTo(...start);
    path.quadraticCurveTo(...bend, ...end);
  }, style);
  pen.arrowHead(...bend, ...end, style);
  const [x, y] = [0, 1].map((axis) => (start[axis] + 2 * bend[axis] + end[axis]) / 4);
  if (!isLabelled) return;
  const room = Math.min(110, pen.widthOf(controls[0]));
  pen.box(x - room / 2 - 2, y - 6, room + 4, 12, "card");
  pen.name(controls[0], x, y, { align: "center", room, ink: "accent" });
}

function paintGame(pen, plan) {
  const stateOf = (scene) => sceneStateAt(view.machine, scene, view.time),
    unreached = new Set(unreachedScenes());
  const ways = plan.layout.ways.filter((way) => way.from);
  // Among many ways, those that leave the scenes in play are the ones to read.
  for (const way of ways) paintWay(pen, plan, way, ways.length <= 12 || stateOf(way.from) === "active");
  plan.paintScenes(pen, (scene) => (unreached.has(scene.name) ? "card" : stateOf(scene)));
  plan.strikeOut(pen, unreached);
  plan.paintNames(pen, (scene) => stateOf(scene) !== "unloaded");

  const inState = (state) =>
    view.run.world.scenes.filter((scene) => stateOf(scene) === state).map(({ name }) => name);
  const [active, loading] = [inState("active"), inState("loading")];
  setReadout(
    plan.section,
    `in ${listed(active, 4) || "no scene"}${loading.length > 0 ? `; loading ${listed(loading, 4)}` : ""}`,
  );
  setLegend(plan.section, [
    ["in the game", "active"],
    ["loading", "loading"],
    ["loaded", "loaded"],
    ["a way that some run took", "accent", "stroke"],
    ...(unreached.size > 0 ? [["never reached", "soft", "struck"]] : []),
  ]);
}

function describeGameScene(scene, plan) {
  const ways = plan.layout.ways.filter((way) => way.from === scene);
  if (unreachedScenes().includes(scene.name)) return ["no run reached it"];
  return ways.map(
    ({ to, controls }) => `to ${to.name}${controls.length > 0 ? ` by ${listed(controls, 3)}` : ""}`,
  );
}

new Plan("game", paintGame, describeGameScene);
