// What the map and the heat map share: one camera, and the drawing of scenes, portals and players.

const wholeWorld = { zoom: 1, x: 0.5, y: 0.5 };

function moveCamera(zoom, x, y) {
  show({ camera: { zoom: clamp(zoom, 0.5, 4000), x: clamp(x, 0, 1), y: clamp(y, 0, 1) } });
}

const zoomMaps = (factor) => moveCamera(view.camera.zoom * factor, view.camera.x, view.camera.y);

function arrangePlans() {
  byId("run").hidden = false;
  byId("plans").classList.toggle("wide", isWide(view.run.world));
}

// Close enough to the finding's scene to read its name, or else the whole world.
function cameraForMoment() {
  const scene = subjectScene(),
    canvas = byId("map").querySelector("canvas");
  if (!scene) return wholeWorld;
  arrangePlans();
  const layout = layOut(view.run.world, canvas.clientWidth, canvas.clientHeight);
  const [x, y, width, height] = layout.rects[scene.index],
    size = Math.max(width, height);
  if (size > 40 || size === 0) return wholeWorld;
  return { zoom: 64 / size, x: (x + width / 2) / layout.width, y: (y + height / 2) / layout.height };
}

class Plan {
  // `paint(pen, plan)` draws the map, and `describe(scene)` gives the lines of a scene's tip.
  constructor(id, paint, describe) {
    this.section = byId(id);
    this.canvas = this.section.querySelector("canvas");
    runPainters.push(() => {
      const pen = new Pen(this.canvas);
      this.layout = layOut(view.run.world, pen.width, pen.height);
      this.visible = this.layout.order.filter((scene) => this.isInSight(this.rectOf(scene)));
      paint(pen, this);
    });
    addTip(this.canvas, (x, y) => {
      const scene = this.sceneAt(x, y);
      return scene ? [scene.name, ...describe(scene)].join("\n") : "";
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
    this.paintPortals(pen);
    const subject = subjectScene();
    if (subject) pen.shape((path) => path.rect(...this.rectOf(subject)), { stroke: "bad", width: 2.5 });
  }

  // Ends that lie far apart share a number, since a line between them would cross other spaces.
  paintPortals(pen) {
    let number = 0;
    for (const portal of view.run.world.portals) {
      const ends = portal.map((end) => this.pointOf(...end)),
        [[x0, y0], [x1, y1]] = ends;
      if (Math.hypot(x1 - x0, y1 - y0) < 0.7 * this.layout.cellWidth * view.camera.zoom) {
        pen.line(x0, y0, x1, y1, { stroke: "accent", width: 1.5, dash: [2, 3] });
        continue;
      }
      ++number;
      const isRoomy = this.layout.cellWidth * view.camera.zoom > 45;
      for (const [x, y] of ends) {
        pen.dot(x, y, isRoomy ? 7 : 1.5, { fill: "card", stroke: "accent" });
        if (isRoomy) pen.text(String(number), x, y + 0.5, { align: "center", ink: "accent" });
      }
    }
  }

  // A chip under the title "garden" says "art" for garden_art.
  shortName(scene) {
    const space = view.run.world.spaces[scene.space];
    const isTitled = this.layout.projections.size > 1 && scene.name.startsWith(space);
    return (isTitled && scene.name.slice(space.length).match(/^[ _./-](.+)/)?.[1]) || scene.name;
  }

  // `isDark(scene)` says whether a scene's fill is a colour, which takes dark letters in either theme.
  paintNames(pen, isDark) {
    for (const { name, rect } of this.layout.titles) {
      const [x, y, width, height] = this.scaled(rect);
      if (height >= 10)
        pen.text(name, x + width / 2, y + height - 7, { align: "center", room: width, bold: true });
    }
    const named = [];
    for (const scene of [...this.visible].reverse()) {
      const [x, y, width, height] = this.rectOf(scene);
      // A hallway has its name above it, where no other scene is likely to be.
      const isThin = height < 11;
      if (width < 30 || (isThin && (!scene.box || this.layout.projections.size === 1))) continue;
      const ink = !isThin && isDark(scene) ? "on-colour" : "soft";
      const middle = x + width / 2,
        top = isThin ? y - 8 : y + Math.min(9, height / 2 + 0.5);
      // A scene that lies round others gives way to their names.
      const isTaken = named.some(
        ([otherX, otherY]) => Math.abs(otherX - middle) < 28 && Math.abs(otherY - top) < 9,
      );
      const [left, line, align] = isTaken ? [x + 4, y + height - 8, "left"] : [middle, top, "center"];
      pen.text(this.shortName(scene), left, line, { align, room: width - 2, ink });
      named.push([middle, top]);
    }
  }

  paintPlayers(pen, players) {
    const labelled = [];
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
      let labelY = y;
      while (labelled.some(([otherX, otherY]) => Math.abs(otherX - x) < 40 && Math.abs(otherY - labelY) < 11))
        labelY += 4;
      const side = x > this.layout.width - 60 ? -1 : 1;
      pen.text(name, x + 8 * side, labelY, {
        bold: true,
        halo: true,
        room: 110,
        align: side > 0 ? "left" : "right",
      });
      labelled.push([x, labelY]);
    }
  }

  addMoving() {
    const pan = (right, down) => {
      const { zoom, x, y } = view.camera;
      moveCamera(zoom, x + right / zoom / this.layout.width, y + down / zoom / this.layout.height);
    };
    this.canvas.addEventListener("pointermove", (event) => {
      if (event.buttons === 1) pan(-event.movementX, -event.movementY);
    });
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
