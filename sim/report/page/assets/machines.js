// All the machines of a network game together: the phase of each, its hitches, and when it is not in the game.

const machineRowHeight = 20;
const machineAt = (y) => view.run.machines[Math.floor(y / machineRowHeight)];
const phaseText = (machine, time) => rowAt(machine.phases, time)?.name ?? "starting";

function paintMachines(pen, track) {
  view.run.machines.forEach((machine, i) => {
    const y = (i + 0.5) * machineRowHeight,
      isChosen = machine === view.machine;
    if (isChosen) pen.box(0, i * machineRowHeight, pen.width, machineRowHeight, "accent", 0.15);
    pen.name(machineName(machine), gutter - 6, y, { align: "right", room: gutter - 8, bold: isChosen });
    paintBars(pen, track, phaseBars(machine), y);
    for (const { at, until } of rowsBetween(machine.hitches, view.from, view.to)) {
      const width = Math.max(2, track.x(until) - track.x(at));
      if (until >= view.from) pen.box(track.x(at), y + 5, width, 4, "bad");
    }
  });
  const texts = view.run.machines.map(
    (machine) => `${machineName(machine)}: ${phaseText(machine, view.time)}`,
  );
  setReadout(track.section, texts.join("; "));
}

function describeMachines(time, y) {
  const machine = machineAt(y),
    frame = machine && rowAt(machine.frames, time);
  if (!machine) return "";
  const hitch = frame?.isHitch ? [`a hitch of ${durationText(frame.cost)}`] : [];
  return [machineName(machine), phaseText(machine, time), ...hitch, "Click to show this machine"].join("\n");
}

runPainters.push(() => {
  const count = view.run.machines.length;
  byId("machines").hidden = count < 2;
  byId("machines").querySelector("canvas").style.height = `${count * machineRowHeight}px`;
});
new Track("machines", paintMachines, describeMachines, (time, y) => goTo(time, machineAt(y)));
