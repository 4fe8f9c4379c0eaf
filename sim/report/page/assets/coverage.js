// What the scenario's runs reached, and which actions and faults met which phases and scene states.

function reachRow({ kind, count, reached, missed }) {
  const rest = count - reached - missed.length;
  const names = missed.slice(0, 40).join(", "),
    more = Math.max(0, missed.length - 40) + rest;
  return element(
    "div",
    { className: "reach" },
    element("span", {}, `${grouped(reached)} of ${counted(count, kind)}`),
    element("progress", { max: count, value: reached, ariaLabel: kind }),
    missed.length > 0 &&
      element(
        "span",
        { className: "soft" },
        `never reached: ${names}${more > 0 ? ` and ${grouped(more)} more` : ""}`,
      ),
  );
}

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
    element("caption", {}, "Runs in which an action or a fault met a phase or a scene state"),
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
    element("h2", {}, `Coverage of ${view.scenario.name}`),
    ...coverage.reach.map(reachRow),
    coverage.rows.length > 0 ? pairTable(coverage.rows) : "",
  );
});
