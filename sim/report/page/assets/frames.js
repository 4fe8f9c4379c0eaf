// Frame cost against the budget, stacked by cause.

const workText = (work) => work.replace("_", " ");

// As in "60 ms activating 6,000 objects of forest".
function causeText({ work, scene, count, cost }) {
  const [doing, one, many] = report.workWords[report.works.indexOf(work)],
    things = many && (count ? counted(count, one, many) : many);
  return [durationText(cost), doing, things, scene && `of ${scene.name}`].filter(Boolean).join(" ");
}

// The frame's cost, and then its causes with the dearest first. The sum of the small ones is last.
function frameText(frame) {
  const sums = frame.causes.filter((cause) => cause.isSum),
    causes = frame.causes
      .filter((cause) => !cause.isSum)
      .sort((a, b) => b.cost - a.cost)
      .map(causeText);
  if (sums.length > 0) {
    const [count, cost] = ["count", "cost"].map((key) => sum(sums.map((cause) => cause[key])));
    causes.push(`and ${counted(count, "smaller cause")} that add up to ${durationText(cost)}`);
  }
  const remark = frame.isLoadTime ? ", load time" : frame.isHitch ? ", a hitch" : "";
  const lead = frame.isMerged ? `the costliest of ${counted(frame.count, "frame")}: ` : "";
  return [
    `${lead}${durationText(frame.cost)} (budget ${durationText(view.machine.budget)})${remark}`,
    ...causes,
  ];
}

// The game's own work is at the bottom, and the rest always in one order.
function paintStack(pen, frame, x, width, y) {
  // Frames that have been merged cost no more than is drawn, and most of them less.
  const alpha = frame.isLoadTime || (frame.isMerged && width > 3) ? 0.4 : 1;
  let cost = 0;
  for (const work of view.machine.works) {
    const share = frame.causes.reduce((sum, cause) => sum + (cause.work === work ? cause.cost : 0), 0);
    if (share > 0) pen.box(x, y(cost + share), width, y(cost) - y(cost + share), work, alpha);
    cost += share;
  }
  // A log may give a frame's cost without its causes.
  if (cost < frame.cost) pen.box(x, y(frame.cost), width, y(cost) - y(frame.cost), "base");
}

function paintFrames(pen, track) {
  const { frames, budget, works } = view.machine;
  const top = 12,
    bottom = pen.height - 16;
  const columns = track.highestByColumn(frames, frameHeight);
  const worst = columns.reduce((most, frame) => Math.max(most, frame ? frameHeight(frame) : 0), 0);
  const scale = Math.max(worst, budget * 1.15);
  const y = (cost) => bottom - Math.min(1, cost / scale) * (bottom - top);

  const bars = [];
  columns.forEach((frame, i) => {
    if (frame && frame === columns[i - 1]) bars.at(-1).width += 1;
    else if (frame) bars.push({ frame, x: gutter + i, width: 1 });
  });
  for (const { frame, x, width } of bars) paintStack(pen, frame, x, width, y);
  for (const { frame, x, width } of bars.filter((bar) => bar.frame.isHitch)) {
    if (width < 2) paintStack(pen, frame, x, 2, y);
    pen.dot(x + Math.max(2, width) / 2, y(frame.cost) - 6, 3, { fill: "bad" });
  }

  pen.line(gutter, y(budget), pen.width, y(budget), { stroke: "bad", dash: [6, 3] });
  pen.text(`budget ${durationText(budget)}`, gutter - 6, y(budget), { align: "right", ink: "bad" });
  if (y(budget) - y(worst) > 12)
    pen.text(durationText(worst), gutter - 6, y(worst), { align: "right", bold: true });
  for (const time of tickTimes(track.width).filter((each) => track.x(each) < pen.width - 20)) {
    pen.text(`${grouped(time / second)} s`, track.x(time), bottom + 9, {
      align: "center",
      ink: "soft",
      halo: true,
    });
  }

  const end = track.x(view.run.end);
  pen.text(view.run.ending === "stuck" ? "nothing more happens" : "the run has ended", end + 6, bottom - 8, {
    ink: "soft",
    room: pen.width - end < 110 ? 0 : Infinity,
  });

  const now = rowAt(frames, view.time),
    [total, ...causes] = now ? frameText(now) : ["not recorded"];
  setReadout(track.section, total + (causes.length ? `: ${causes.join(", ")}` : ""), Boolean(now?.isHitch));
  setLegend(track.section, [...works.map((work) => [workText(work), work]), ["hitch", "bad", "round"]]);
}

// The costliest frame within a few pixels, so that a thin spike is easy to point at.
function framePointedAt(time, track) {
  const near = costliestBetween(time - track.reach, time + track.reach),
    under = rowAt(view.machine.frames, time);
  return under && frameHeight(under) >= frameHeight(near) ? under : near;
}

function describeFrames(time, y, track) {
  const frame = framePointedAt(time, track);
  if (!frame || time > view.run.end) return "";
  return [`from ${momentText(frame.at)}`, ...frameText(frame)].join("\n");
}

// A click goes to the frame that the tip describes.
function clickFrames(time, y, track) {
  const frame = framePointedAt(time, track),
    isWithinSpan = frame?.count > 1 && frame.at <= time && time < frame.until;
  goTo(!frame || isWithinSpan || time > view.run.end + track.reach ? time : frame.at);
}

new Track("frames", paintFrames, describeFrames, clickFrames);
