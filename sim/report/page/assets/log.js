// The lines that the scenario, the driver or the game logged around this moment.

const linesBefore = 7,
  linesAfter = 3;

let listedLog = {};

runPainters.push(() => {
  const { log } = view.machine,
    latest = indexAt(log, view.time);
  byId("log").hidden = log.length === 0;
  if (listedLog.log === log && listedLog.latest === latest) return;
  listedLog = { log, latest };
  const first = clamp(latest + 1 - linesBefore, 0, Math.max(0, log.length - linesBefore - linesAfter));
  const item = ({ at, text }, i) =>
    element(
      "li",
      { className: first + i > latest ? "context" : "" },
      element(
        "button",
        { type: "button", onclick: () => goTo(at) },
        element("time", {}, momentText(at)),
        text,
      ),
    );
  byId("log")
    .querySelector("ol")
    .replaceChildren(...log.slice(first, first + linesBefore + linesAfter).map(item));
  setReadout(byId("log"), `${grouped(latest + 1)} of ${counted(log.length, "line")} so far`);
});
