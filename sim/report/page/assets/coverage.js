// What the scenario's runs reached, and which actions and faults met which phases and scene states.

function reachRow({ kind, verb, count, reached, missed, met }) {
  const list = (title, names, total) =>
    names.length > 0 && element("p", { className: "soft" }, `${title}: ${listed(names, 40, total)}`);
  return element(
    "div",
    { className: "reach" },
    element("span", {}, `${grouped(reached)} of ${counted(count, kind)} ${verb}`),
    element("progress", { max: count, value: reached, ariaLabel: kind }),
    element("div", {}, list(verb, met, reached), list(`never ${verb}`, missed, count - reached)),
  );
}

const pairCaption =
  "In how many runs each action or fault came during each phase, or while a scene was in each state:";

// Columns that nothing could meet are left out.
function pairTable(rows) {
  const columns = [...report.phases, ...report.states]
    .map((name, index) => ({ name, index }))
    .filter(({ index }) => rows.some(([, counts]) => counts[index] >= 0));
  const cell = (count) =>
    count < 0 ? element("td", {}) : element("td", { className: count > 0 ? "met" : "unmet" }, grouped(count));
  return element(
    "table",
    {},
    element(
      "tr",
      {},
      element("td", {}),
      ...columns.map(({ name }) => element("th", { scope: "col" }, name.replace(".", ".\n"))),
    ),
    ...rows.map(([name, counts]) =>
      element(
        "tr",
        {},
        element("th", { scope: "row" }, name),
        ...columns.map(({ index }) => cell(counts[index])),
      ),
    ),
  );
}

let coveredScenario;

painters.push(() => {
  if (coveredScenario === view.scenario) return;
  coveredScenario = view.scenario;
  const coverage = view.scenario?.coverage;
  byId("coverage").hidden = !coverage;
  if (!coverage) return;
  byId("coverage").replaceChildren(
    element("h2", {}, `What the runs of ${view.scenario.name} tested`),
    ...coverage.reach.map(reachRow),
    ...(coverage.rows.length > 0
      ? [element("p", { className: "caption soft" }, pairCaption), pairTable(coverage.rows)]
      : []),
  );
});

// The names of the scenes that no run reached. None if there are too many for the page to have them all.
function unreachedScenes() {
  const scenes = view.scenario.coverage?.reach.find((reach) => reach.kind === "scene");
  return scenes && scenes.reached + scenes.missed.length === scenes.count ? scenes.missed : [];
}
