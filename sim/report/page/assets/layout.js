// Where everything goes on a map. Spaces share coordinates, so each gets a panel of its own, seen from above with
// y upwards. Scenes without bounds, such as sublevels, are chips under their space.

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

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const weightOf = (panel) => Math.min(3, Math.cbrt(panel.scenes.length));

// In pixels of a map that shows the whole world: a rectangle for each scene, and a projection for each space.
function layOut(world, width, height) {
  if (world.layout?.width === width && world.layout.height === height) return world.layout;
  const panels = panelsOf(world),
    isAlone = panels.length === 1;
  const rows = clamp(Math.round(Math.sqrt((panels.length * height) / width)), 1, panels.length);
  const columns = Math.ceil(panels.length / rows),
    cellHeight = height / rows;
  const margin = Math.min(10, width / columns / 12, cellHeight / 12);
  const layout = { width, height, cellWidth: width / columns, rects: [], projections: new Map(), titles: [] };

  panels.forEach((panel, i) => {
    // In its row, a space with more scenes gets more room.
    const row = Math.floor(i / columns),
      weights = panels.slice(row * columns, (row + 1) * columns).map(weightOf);
    const unit = (weights.length * width) / columns / sum(weights),
      before = sum(weights.slice(0, i % columns));
    const name = world.spaces[panel.space],
      hasTitle = !isAlone && (panel.scenes.length > 1 || panel.scenes[0].name !== name);
    const cell = {
      x: before * unit + margin,
      width: weightOf(panel) * unit - 2 * margin,
      y: row * cellHeight + margin / 2,
      height: cellHeight - margin,
    };
    if (hasTitle) {
      const taken = Math.min(titleHeight, cell.height / 4);
      layout.titles.push({ name, rect: [cell.x, cell.y, cell.width, taken] });
      cell.y += taken;
      cell.height -= taken;
    }
    cell.height -= placeChips(panel, cell, layout.rects);

    const extent = panel.extent ?? { x: 0, y: 0, width: 1, height: 1 };
    const scale = Math.min(cell.width / extent.width, cell.height / extent.height);
    const left = cell.x + (cell.width - extent.width * scale) / 2,
      bottom = cell.y + (cell.height + extent.height * scale) / 2;
    const project = (x, y) => [left + (x - extent.x) * scale, bottom - (y - extent.y) * scale];
    layout.projections.set(panel.space, project);
    for (const { index, box } of panel.scenes.filter((scene) => scene.box)) {
      layout.rects[index] = [
        ...project(box[0], box[3]),
        (box[2] - box[0]) * scale,
        (box[3] - box[1]) * scale,
      ];
    }
  });
  // Large scenes are drawn first, so that those inside them stay in sight.
  const area = (scene) => layout.rects[scene.index][2] * layout.rects[scene.index][3];
  layout.order = [...world.scenes].sort((a, b) => area(b) - area(a));
  return (world.layout = layout);
}
