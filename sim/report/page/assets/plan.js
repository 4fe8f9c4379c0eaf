// What the maps share: one camera, and the drawing of scenes, portals and players.

const wholeWorld = { zoom: 1, x: 0.5, y: 0.5 };

function moveCamera(zoom, x, y) {
  show({ camera: { zoom: clamp(zoom, 0.5, 4000), x: clamp(x, 0, 1), y: clamp(y, 0, 1) } });
}

const zoomMaps = (factor) => moveCamera(view.camera.zoom * factor, view.camera.x, view.camera.y);

function arrangePlans() {
  const { world } = view.run,
    { classList } = byId("plans");
  byId("run").hidden = false;
  byId("game").hidden = !world.isGame;
  byId("map").hidden = byId("heat").hidden = world.isGame;
  classList.toggle("wide", isWide(world));
  classList.toggle("crowded", (world.isGame ? view.scenario.ways : world.scenes).length > 16);
  classList.toggle("zoomed", view.camera.zoom > 1);
}

// Close enough to the finding's scene to read its name, and far enough to see where its trigger should be. For any
// other moment, the whole world.
function cameraForMoment() {
  const scene = subjectScene(),
    canvas = byId("map").querySelector("canvas");
  if (!scene || view.run.world.isGame) return wholeWorld;
  arrangePlans();
  const layout = layOut(canvas.clientWidth, canvas.clientHeight),
    rect = layout.rects[scene.index],
    [x, y] = middleOf(rect);
  const size = Math.max(rect[2], rect[3]),
    arrow = plannedRemedy()?.arrow;
  if (size > 40 || size === 0) return wholeWorld;
  const [farX, farY] = arrow ? layout.projections.get(arrow.space)(...arrow.to) : [x, y];
  const zoom = Math.min(
    64 / size,
    (0.4 * layout.width) / Math.abs(farX - x),
    (0.4 * layout.height) / Math.abs(farY - y),
  );
  return zoom > 1 ? { zoom, x: x / layout.width, y: y / layout.height } : wholeWorld;
}

class Plan {
  // `paint(pen, plan)` draws the map, and `describe(scene, plan)` gives the lines of a scene's tip.
  constructor(id, paint, describe) {
    this.section = byId(id);
    this.canvas = this.section.querySelector("canvas");
    runPainters.push(() => {
      if (this.section.hidden) return;
      const pen = new Pen(this.canvas);
      this.layout = layOut(pen.width, pen.height);
      this.labels = [];
      this.visible = this.layout.order.filter((scene) => this.isInSight(this.rectOf(scene)));
      paint(pen, this);
    });
    addTip(this.canvas, (x, y) => {
      const scene = this.sceneAt(x, y);
      return scene ? [scene.name, ...describe(scene, this)].join("\n") : "";
    });
    this.addMoving();
  }

  onScreen([x, y]) {
    const { zoom, x: centreX, y: centreY } = view.camera,
      { width, height } = this.layout;
    return [(x - centreX * width) * zoom + width / 2, (y - centreY * height) * zoom + height / 2];
  }

  scaled([x, y, width, height]) {
    return [...this.onScreen([x, y]), width * view.camera.zoom, height * view.camera.zoom];
  }
  rectOf(scene) {
    return this.scaled(this.layout.rects[scene.index]);
  }
  // A space without scenes has no panel, and what is in it is off the map.
  pointOf(space, x, y) {
    return this.onScreen(this.layout.projections.get(space)?.(x, y) ?? [NaN, NaN]);
  }
  isInSight([x, y, width, height]) {
    return x + width >= 0 && y + height >= 0 && x <= this.layout.width && y <= this.layout.height;
  }

  sceneAt(x, y) {
    return this.visible.findLast((scene) => {
      const [left, top, width, height] = this.rectOf(scene);
      return x >= left - 1 && x <= left + width + 1 && y >= top - 3 && y <= top + height + 3;
    });
  }

  // `fillOf(scene)` names a colour.
  paintScenes(pen, fillOf) {
    for (const scene of this.visible) pen.box(...this.rectOf(scene), fillOf(scene));
    pen.shape((path) => this.visible.forEach((scene) => path.rect(...this.rectOf(scene))), {
      stroke: "soft",
      alpha: this.visible.length > 200 ? 0.25 : 0.6,
    });
    const subject = subjectScene();
    if (this.visible.includes(subject))
      pen.shape((path) => path.rect(...this.rectOf(subject)), { stroke: "bad", width: 2.5 });
  }

  strikeOut(pen, names) {
    const trace = (path) => {
      for (const scene of this.visible.filter(({ name }) => names.has(name))) {
        const [x, y, width, height] = this.rectOf(scene);
        path.moveTo(x, y + height);
        path.lineTo(x + width, y);
      }
    };
    pen.shape(trace, { stroke: "soft", alpha: 0.4 });
  }

  // A line between ends that lie far apart would cross other spaces. A few such pairs share a number. Of many,
  // only those of the finding's scene get their line, and the tips tell of the rest.
  paintPortals(pen) {
    const { cellWidth, cellHeight } = this.layout,
      style = { stroke: "accent", width: 1.5, dash: [2, 3] };
    const portals = view.run.world.portals.map((portal) => {
      const [[x0, y0], [x1, y1]] = portal.map((end) => this.pointOf(...end)),
        cellsApart = Math.max(Math.abs(x1 - x0) / cellWidth, Math.abs(y1 - y0) / cellHeight);
      return { portal, line: [x0, y0, x1, y1], isFar: cellsApart > 0.9 * view.camera.zoom };
    });
    const far = portals.filter(({ isFar }) => isFar),
      isNumbered = far.length <= 8 && cellWidth * view.camera.zoom > 45;
    for (const { portal, line, isFar } of portals) {
      if (!isFar || (!isNumbered && portal.some(([space]) => space === subjectScene()?.space)))
        pen.line(...line, style);
    }
    far.forEach(({ line }, i) => {
      for (const [x, y] of chunks(line, 2)) {
        pen.dot(x, y, isNumbered ? 7 : 2, { fill: "card", stroke: "accent" });
        if (isNumbered) pen.text(String(i + 1), x, y + 0.5, { align: "center", ink: "accent" });
      }
    });
  }

  // A chip under the title "garden" says "art" for garden_art, until a zoom may have put that title out of sight.
  namesOf(scene) {
    const space = view.run.world.spaces[scene.space];
    const isTitled = this.layout.projections.size > 1 && scene.name.startsWith(space);
    const own = isTitled && scene.name.slice(space.length).match(/^[ _./-](.+)/)?.[1];
    return [(view.camera.zoom <= 1 && own) || scene.name, own || scene.short];
  }

  // The part of a rectangle that is in sight, which is where its name must go.
  clipped([x, y, width, height]) {
    const within = (left, top) => [clamp(left, 0, this.layout.width), clamp(top, 0, this.layout.height)];
    return rectBetween(within(x, y), within(x + width, y + height));
  }

  // `isDark(scene)` says whether a scene's fill is a colour, which takes dark letters in either theme.
  paintNames(pen, isDark) {
    for (const { name, rect } of this.layout.titles) {
      const [x, y, width, height] = this.clipped(this.scaled(rect));
      if (height >= 10)
        pen.name(name, x + width / 2, y + height - 7, { align: "center", room: width, bold: true });
    }
    const named = [];
    for (const scene of [...this.visible].reverse()) {
      const [x, y, width, height] = this.clipped(this.rectOf(scene));
      // A hallway has its name above it, where no other scene is likely to be.
      const isThin = this.rectOf(scene)[3] < 11;
      const hasRoom = isThin ? scene.box && this.layout.projections.size > 1 : height >= 11;
      if (width < 18 || !hasRoom) continue;
      const ink = !isThin && isDark(scene) ? "on-colour" : "soft";
      const middle = x + width / 2,
        top = isThin ? y - 8 : y + Math.min(scene.box ? 9 : Infinity, height / 2 + 0.5);
      // A scene that lies round others gives way to their names.
      const overlaps = ([otherX, otherY]) =>
        Math.abs(otherX - middle) < Math.min(28, width / 2) && Math.abs(otherY - top) < 9;
      const [left, line, align] = named.some(overlaps)
        ? [x + 4, y + height - 8, "left"]
        : [middle, top, "center"];
      const [name, short] = this.namesOf(scene);
      pen.name(name, left, line, { short, align, room: width - 2, ink });
      named.push([middle, top]);
    }
  }

  // Words near a point, kept in sight and clear of the labels before them.
  label(pen, text, x, y, { ink = "ink", isBoxed = false } = {}) {
    const { width, height } = this.layout,
      room = Math.min(pen.widthOf(text, true), width - 4);
    const left = clamp(x, 2, width - room - 2),
      step = y > height * 0.75 ? -4 : 4;
    let top = clamp(y, 7, height - 7);
    const overlaps = ([otherLeft, otherRight, otherTop]) =>
      otherLeft < left + room && left < otherRight && Math.abs(otherTop - top) < 12;
    while (this.labels.some(overlaps)) top += step;
    if (isBoxed) pen.box(left - 2, top - 6, room + 4, 12, "card");
    pen.name(text, left, top, { bold: true, halo: true, room: room + 1, ink });
    this.labels.push([left, left + room, top]);
  }

  // Each space has a scale of its own. This is that of the finding's scene, or else of the middle of the map.
  setScale() {
    const { scales, width, height } = this.layout,
      subject = subjectScene();
    const nearness = ({ space, middle }) => {
      const [x, y] = this.onScreen(middle);
      return this.visible.includes(subject) && space === subject.space
        ? 1
        : -Math.hypot(x - width / 2, y - height / 2);
    };
    const chosen = highest(scales, nearness),
      bar = this.section.querySelector(".scale");
    bar.hidden = !chosen;
    if (!chosen) return;
    const pixels = chosen.scale * view.camera.zoom,
      units = roundUp(30 / pixels);
    const isShared = scales.every(({ scale }) => Math.abs(scale / chosen.scale - 1) < 0.02);
    bar.firstChild.style.width = `${units * pixels}px`;
    bar.lastChild.textContent =
      counted(units, "unit") + (isShared ? "" : ` in ${view.run.world.spaces[chosen.space]}`);
  }

  paintPlayers(pen, players) {
    for (const { name, presence, space, point } of players) {
      const [x, y] = this.pointOf(space, ...point);
      pen.dot(
        x,
        y,
        4.5,
        presence === "standing"
          ? { fill: "ink", stroke: "card", width: 1.5 }
          : { fill: "card", stroke: "ink", width: 1.5 },
      );
      if (this.isInSight([x, y, 0, 0])) this.label(pen, name, x + 8, y);
    }
  }

  addMoving() {
    const pan = (right, down) => {
      const { zoom, x, y } = view.camera;
      moveCamera(zoom, x + right / zoom / this.layout.width, y + down / zoom / this.layout.height);
    };
    addDragging(this.canvas, (...last) => ({
      move: (x, y) => {
        pan(last[0] - x, last[1] - y);
        last = [x, y];
      },
    }));
    addWheelZoom(this.canvas, (factor, pointerX, pointerY) => {
      const { zoom, x, y } = view.camera,
        shift = (1 - 1 / factor) / zoom;
      moveCamera(
        zoom * factor,
        x + (pointerX / this.layout.width - 0.5) * shift,
        y + (pointerY / this.layout.height - 0.5) * shift,
      );
    });
    addKeys(this.canvas, {
      ArrowLeft: () => pan(-40, 0),
      ArrowRight: () => pan(40, 0),
      ArrowUp: () => pan(0, -40),
      ArrowDown: () => pan(0, 40),
      "+": () => zoomMaps(1.6),
      "=": () => zoomMaps(1.6),
      "-": () => zoomMaps(1 / 1.6),
      0: () => show({ camera: wholeWorld }),
    });
  }
}

runPainters.push(arrangePlans);
byId("map-in").onclick = () => zoomMaps(1.6);
byId("map-out").onclick = () => zoomMaps(1 / 1.6);
byId("map-all").onclick = () => show({ camera: wholeWorld });
