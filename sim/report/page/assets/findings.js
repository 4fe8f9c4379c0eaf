// The verdict, and each scenario with its findings and their stories.

const verdictTones = { PASS: "good", WARN: "warn", STOP: "warn", FAIL: "bad", ERROR: "bad" };

// What failed comes first, and a doubtful finding last.
const scenarioRank = ({ status, findings }) =>
  verdictTones[status] === "bad" ? 0 : findings.length > 0 ? 1 : 2;
const scenarios = [...report.scenarios].sort((a, b) => scenarioRank(a) - scenarioRank(b));
for (const { findings } of scenarios) findings.sort((a, b) => a.isDoubtful - b.isDoubtful);
const allFindings = scenarios.flatMap((scenario) =>
  scenario.findings.map((finding) => ({ scenario, finding })),
);

// In a suite only the chosen scenario is unfolded, so that the list is an index.
const isSuite = scenarios.length > 3;
const cards = new Map(); // the element of each scenario, finding and sight

function storyList(scenario, finding) {
  return element(
    "ol",
    { className: "story" },
    ...finding.story.map(([kind, at, text, peer]) => {
      if (kind === "gap") return element("li", { className: kind }, text);
      const onclick = () => {
        if (view.finding !== finding) choose(scenario, { finding });
        stopPlaying();
        if (finding.run !== undefined) goTo(at, machineNamed(peer));
      };
      return element(
        "li",
        { className: kind === "finding" ? "moment" : kind },
        element("button", { type: "button", onclick }, element("time", {}, momentText(at)), text),
      );
    }),
  );
}

// Stories are built when they are opened: a page may have thousands.
function tellStory(scenario, finding) {
  const details = cards.get(finding).querySelector("details");
  if (!details || details.querySelector(".story")) return;
  details.open = true;
  const list = details.appendChild(storyList(scenario, finding));
  list.scrollTop = (list.querySelector(".moment")?.offsetTop ?? 0) - list.clientHeight * 0.7;
}

function findingCard(scenario, finding) {
  const card = element(
    "article",
    { className: `finding ${finding.tone}` },
    element(
      "button",
      { type: "button" },
      badge(finding.label, finding.tone),
      " ",
      element("strong", {}, `${finding.kind} (${finding.subject})`),
      " ",
      element("span", { className: "soft" }, finding.often),
    ),
    element("p", {}, finding.message),
    finding.advice && element("p", { className: "advice" }, finding.advice),
    finding.story?.length > 0 &&
      element("details", { ontoggle: () => tellStory(scenario, finding) }, element("summary", {}, "Story")),
    ...finding.commands.map((command) => element("code", {}, command)),
  );
  card.onclick = (event) => {
    if (!event.target.closest(".finding details, code")) choose(scenario, { finding });
  };
  cards.set(finding, card);
  return card;
}

function sightButton(scenario, sight) {
  cards.set(
    sight,
    element("button", { type: "button", onclick: () => choose(scenario, { sight }) }, sight.name),
  );
  return cards.get(sight);
}

function scenarioCard(scenario) {
  const count = scenario.findings.length;
  // Only a second click folds it.
  const onclick = (event) => {
    if (view.scenario === scenario) return;
    event.preventDefault();
    chooseScenario(scenario);
  };
  const card = element(
    "details",
    { className: "scenario", open: !isSuite },
    element(
      "summary",
      { onclick },
      badge(scenario.status, verdictTones[scenario.status]),
      " ",
      scenario.name,
      " ",
      count > 0 && element("span", { className: "soft" }, counted(count, "finding")),
    ),
    element(
      "dl",
      { className: "figures" },
      ...scenario.figures.map(([name, value]) =>
        element("div", {}, element("dt", {}, name), element("dd", {}, value)),
      ),
    ),
    element("div", { className: "buttons" }, ...scenario.sights.map((sight) => sightButton(scenario, sight))),
    ...scenario.remarks.map(([label, tone, lines]) =>
      element("p", { className: "remark" }, badge(label, tone), " ", lines.join("\n")),
    ),
  );
  const firstDoubtful = scenario.findings.find((finding) => finding.isDoubtful);
  for (const finding of scenario.findings) {
    if (finding === firstDoubtful)
      card.append(element("p", { className: "remark soft" }, report.doubtfulHeading));
    card.append(findingCard(scenario, finding));
  }
  cards.set(scenario, card);
  return card;
}

// Every word must be in a scenario's verdict and name, or in those and the title of one of its findings.
function applyFilter() {
  const words = byId("filter").value.toLowerCase().split(/\s+/);
  const matches = (text) => words.every((word) => text.toLowerCase().includes(word));
  for (const scenario of scenarios) {
    const title = `${scenario.status} ${scenario.name}`;
    for (const finding of scenario.findings)
      cards.get(finding).hidden = !matches(`${title} ${finding.label} ${finding.kind} ${finding.subject}`);
    cards.get(scenario).hidden =
      !matches(title) && scenario.findings.every((finding) => cards.get(finding).hidden);
  }
  const shown = scenarios.filter((scenario) => !cards.get(scenario).hidden).length;
  byId("filter-count").textContent =
    (shown < scenarios.length ? `${shown} of ` : "") + counted(scenarios.length, "scenario");
}

function listScenarios() {
  Object.assign(byId("status"), {
    textContent: report.status,
    className: `badge ${verdictTones[report.status]}`,
  });
  byId("remarks").textContent = report.remarks.join("; ");
  byId("scenarios").append(...scenarios.map(scenarioCard));
  byId("filtering").hidden = !isSuite && allFindings.length < 10;
  byId("filter").oninput = applyFilter;
  applyFilter();
}

let marked = {}; // the choice that the list shows

painters.push(() => {
  const { scenario, finding, sight } = view;
  if (!scenario || (marked.scenario === scenario && marked.finding === finding && marked.sight === sight))
    return;
  if (isSuite && marked.scenario) cards.get(marked.scenario).open = false;
  for (const item of Object.values(marked)) cards.get(item)?.removeAttribute("aria-current");
  marked = { scenario, finding, sight };
  for (const item of Object.values(marked)) cards.get(item)?.setAttribute("aria-current", "true");
  cards.get(scenario).open = true;
  if (finding) tellStory(scenario, finding);
  const leads = !finding || finding === scenario.findings[0];
  cards.get(leads ? scenario : finding).firstChild.scrollIntoView({ block: "nearest" });
});
