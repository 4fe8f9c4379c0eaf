// The verdict, and each scenario with its findings and their stories.

const verdictTones = { PASS: "good", WARN: "warn", STOP: "warn", FAIL: "bad", ERROR: "bad" };
const findingCards = new Map();

function openFinding(scenario, finding) {
  if (finding.run === undefined) {
    openRun(scenario, scenario.sights[0]?.run);
    markCard(finding);
  } else {
    openRun(scenario, finding.run, finding);
  }
}

function storyList(scenario, finding) {
  return element(
    "ol",
    { className: "story" },
    ...finding.story.map(([kind, at, text]) => {
      if (kind === "gap") return element("li", { className: kind }, text);
      const onclick = () => {
        if (view.finding !== finding) openFinding(scenario, finding);
        goTo(at);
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
  const details = findingCards.get(finding).querySelector("details");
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
    if (event.target.closest(".finding details, code")) return;
    openFinding(scenario, finding);
    tellStory(scenario, finding);
    history.replaceState(null, "", `#finding-${[...findingCards.keys()].indexOf(finding) + 1}`);
  };
  findingCards.set(finding, card);
  return card;
}

function scenarioCard(scenario, open) {
  const sightButton = (sight) =>
    element("button", { type: "button", onclick: () => openSight(scenario, sight) }, sight.name);
  const coverageButton =
    scenario.sights.length === 0 &&
    scenario.coverage &&
    element("button", { type: "button", onclick: () => openRun(scenario) }, "Coverage");
  const count = scenario.findings.length;
  const card = element(
    "details",
    { className: "scenario", open },
    element(
      "summary",
      {},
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
    element("div", { className: "buttons" }, ...scenario.sights.map(sightButton), coverageButton),
    ...scenario.remarks.map(([label, tone, lines]) =>
      element("p", { className: "remark" }, badge(label, tone), " ", lines.join("\n")),
    ),
  );
  for (const finding of scenario.findings) card.append(findingCard(scenario, finding));
  return card;
}

function markCard(finding) {
  document.querySelector(".finding[aria-current]")?.removeAttribute("aria-current");
  findingCards.get(finding)?.setAttribute("aria-current", "true");
}

// What failed comes first. The page opens on the finding that its address names, or else on the first.
function listScenarios() {
  Object.assign(byId("status"), {
    textContent: report.status,
    className: `badge ${verdictTones[report.status]}`,
  });
  byId("remarks").textContent = report.remarks.join("; ");

  const rank = (scenario) => (verdictTones[scenario.status] === "bad" ? 0 : scenario.findings.length > 0 ? 1 : 2);
  const scenarios = [...report.scenarios].sort((a, b) => rank(a) - rank(b));
  for (const scenario of scenarios) {
    byId("scenarios").append(scenarioCard(scenario, rank(scenario) < 2 || scenarios.length <= 3));
  }

  const findings = scenarios.flatMap((scenario) => scenario.findings.map((finding) => [scenario, finding]));
  const first = findings[Number(location.hash.replace("#finding-", "")) - 1] ?? findings[0];
  if (first) {
    openFinding(...first);
    tellStory(...first);
    if (first !== findings[0]) findingCards.get(first[1]).scrollIntoView();
  } else if (scenarios[0]?.sights.length > 0) {
    openSight(scenarios[0], scenarios[0].sights[0]);
  } else {
    openRun(scenarios[0]);
  }
}

painters.push(() => markCard(view.finding));
