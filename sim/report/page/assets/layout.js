// Where everything goes on a map. Spaces share coordinates, so each gets a panel of its own, seen from above with
// y as the world's editor has it. Scenes without bounds, such as sublevels, are chips under their space.

const titleHeight = 15,
  chipHeight = 14;

function extentOf(scenes) {
  const boxes = scenes.filter((scene) => scene.box).map((scene) => scene.box);
  const most = (side, pick) => boxes.reduce((best, box) => pick(best, box[side]), boxes[0][side]);
  if (boxes.length === 0) return null;
  const x = most(0, Math.min),
    y = most(1, Math.min);
  return { x, y, width: most(2, Math.max) - x || 1, height: most(3, Math.max) - y || 1 };
}

// Depth first through the portals, so that spaces which are joined lie side by side.
function spacesInWalkingOrder(world, occupied) {
  const joined = new Map(occupied.map((space) => [space, []]));
  for (const [[from], [to]] of world.portals) {
    joined.get(from).push(to);
    joined.get(to).push(from);
  }
  const order = new Set(),
    waiting = [...occupied].reverse();
  while (waiting.length > 0) {
    const space = waiting.pop();
    if (order.has(space)) continue;
    order.add(space);
    waiting.push(...joined.get(space).reverse());
  }
  return [...order];
}

function panelsOf(world) {
  const scenesIn = groupBy(world.scenes, "space");
  return (world.panels ??= spacesInWalkingOrder(
    world,
    [...scenesIn.keys()].sort((a, b) => a - b),
  ).map((space) => {
    const scenes = scenesIn.get(space);
    return { space, scenes, extent: extentOf(scenes), chips: scenes.filter((scene) => !scene.box) };
  }));
}

// A long, thin world is better served by two maps one above the other.
function isWide(world) {
  const [first, ...others] = panelsOf(world);
  return others.length === 0 && first?.extent?.width > 5 * first?.extent?.height;
}

// Returns the height that they take at the bottom of the cell.
function placeChips(panel, cell, rects) {
  if (panel.chips.length === 0) return 0;
  const room = cell.height * (panel.extent ? 0.45 : 1),
    count = panel.chips.length;
  const columns = Math.min(
    count,
    Math.max(1, Math.floor(cell.width / 100), Math.ceil(Math.sqrt((count * cell.width) / room / 7))),
  );
  const rows = Math.ceil(count / columns),
    height = Math.min(chipHeight, room / rows),
    width = Math.min(160, cell.width / columns);
  const left = cell.x + (cell.width - columns * width) / 2,
    top = cell.y + cell.height - rows * height;
  panel.chips.forEach((scene, i) => {
    rects[scene.index] = [
      left + (i % columns) * width,
      top + Math.floor(i / columns) * height,
      width * 0.98,
      height * 0.92,
    ];
  });
  return rows * height + 3;
}

// The nearest cell of a grid that is not yet taken.
function freeCellNear([column, row], taken) {
  for (let distance = 0; ; ++distance) {
    for (let right = -distance; right <= distance; ++right) {
      const down = distance - Math.abs(right),
        cells = [down, -down].map((step) => [column + right, row + step]);
      const free = cells.find((cell) => !taken.has(String(cell)));
      if (free) return free;
    }
  }
}

// Rows of panels, with gaps, in which each room lies on that side of its neighbour where their portal is.
function rowsByPortals(world, panels) {
  const panelOf = new Map(panels.map((panel) => [panel.space, panel])),
    doors = groupBy(
      world.portals.flatMap(([a, b]) => [
        [...a, b[0]],
        [...b, a[0]],
      ]),
      0,
    );
  const cells = new Map(),
    taken = new Map();
  const place = (panel, near) => {
    cells.set(panel, freeCellNear(near, taken));
    taken.set(String(cells.get(panel)), panel);
  };
  for (const first of panels) {
    if (cells.has(first)) continue;
    place(first, [0, 0]);
    const rooms = [first];
    for (const room of rooms) {
      for (const [, x, y, other] of doors.get(room.space) ?? []) {
        if (cells.has(panelOf.get(other))) continue;
        const { extent } = room,
          [column, row] = cells.get(room);
        const right = (x - extent.x) / extent.width - 0.5,
          down = ((y - extent.y) / extent.height - 0.5) * (world.isYDown ? 1 : -1);
        const isSideways = Math.abs(right) >= Math.abs(down);
        place(
          panelOf.get(other),
          isSideways ? [column + Math.sign(right), row] : [column, row + Math.sign(down)],
        );
        rooms.push(panelOf.get(other));
      }
    }
  }
  const [columns, rows] = [0, 1].map((axis) =>
    [...new Set([...cells.values()].map((cell) => cell[axis]))].sort((a, b) => a - b),
  );
  return rows.map((row) => columns.map((column) => taken.get(String([column, row]))));
}

// By their portals if that leaves the panels large enough, and else row after row.
function rowsOfPanels(world, width, height) {
  const panels = panelsOf(world),
    count = clamp(Math.round(Math.sqrt((panels.length * height) / width)), 1, panels.length);
  const packed = chunks(panels, Math.ceil(panels.length / count));
  if (world.portals.length < 2)
    return { rows: packed, weightOf: (panel) => Math.min(3, Math.cbrt(panel.scenes.length)) };
  const byPortals = (world.rowsByPortals ??= rowsByPortals(world, panels));
  const size = (rows) => Math.min(width / rows[0].length / 1.5, height / rows.length);
  return { rows: size(byPortals) >= 0.6 * size(packed) ? byPortals : packed, weightOf: () => 1 };
}

function placePanel(panel, cell, world, layout) {
  const name = world.spaces[panel.space];
  if (panelsOf(world).length > 1 && (panel.scenes.length > 1 || panel.scenes[0].name !== name)) {
    const taken = Math.min(titleHeight, cell.height / 4);
    layout.titles.push({ name, rect: [cell.x, cell.y, cell.width, taken] });
    cell.y += taken;
    cell.height -= taken;
  }
  cell.height -= placeChips(panel, cell, layout.rects);

  const extent = panel.extent ?? { x: 0, y: 0, width: 1, height: 1 },
    scale = Math.min(cell.width / extent.width, cell.height / extent.height);
  const [middleX, middleY] = middleOf([cell.x, cell.y, cell.width, cell.height]),
    down = world.isYDown ? scale : -scale;
  const project = (x, y) => [
    middleX + (x - extent.x - extent.width / 2) * scale,
    middleY + (y - extent.y - extent.height / 2) * down,
  ];
  layout.projections.set(panel.space, project);
  if (panel.extent) layout.scales.push({ space: panel.space, scale, middle: [middleX, middleY] });
  for (const { index, box } of panel.scenes.filter((scene) => scene.box))
    layout.rects[index] = rectBetween(project(box[0], box[1]), project(box[2], box[3]));
}

const rectBetween = ([x0, y0], [x1, y1]) => [
  Math.min(x0, x1),
  Math.min(y0, y1),
  Math.abs(x1 - x0),
  Math.abs(y1 - y0),
];

// In pixels of a map that shows the whole world: a rectangle for each scene, and a projection for each space.
function layOutWorld(world, width, height) {
  const { rows, weightOf } = rowsOfPanels(world, width, height),
    [cellWidth, cellHeight] = [width / rows[0].length, height / rows.length];
  // A world with triggers leaves room for those that lie round its scenes.
  const margin = Math.min(world.triggers.length > 0 ? 16 : 10, cellWidth / 12, cellHeight / 6);
  const layout = {
    width,
    height,
    cellWidth,
    cellHeight,
    rects: [],
    projections: new Map(),
    scales: [],
    titles: [],
  };
  rows.forEach((panels, row) => {
    // In its row, a space with more scenes may get more room.
    const weights = panels.map(weightOf),
      unit = (panels.length * cellWidth) / sum(weights);
    panels.forEach((panel, column) => {
      const x = sum(weights.slice(0, column)) * unit + margin,
        y = row * cellHeight + margin / 2;
      const cell = { x, y, width: weights[column] * unit - 2 * margin, height: cellHeight - margin };
      if (panel) placePanel(panel, cell, world, layout);
    });
  });
  // Large scenes are drawn first, so that those inside them stay in sight.
  const area = (scene) => layout.rects[scene.index][2] * layout.rects[scene.index][3];
  return { ...layout, order: [...world.scenes].sort((a, b) => area(b) - area(a)) };
}

let lastLayout = {};

function layOut(width, height) {
  const {
    scenario,
    run: { world },
  } = view;
  const key = { scenario, world, width, height };
  if (Object.keys(key).some((name) => lastLayout[name] !== key[name]))
    lastLayout = { ...(world.isGame ? layOutGame : layOutWorld)(world, width, height), ...key };
  return lastLayout;
}
