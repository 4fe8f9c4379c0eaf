#include "sim/result/result.h"

#include <algorithm>

#include "sim/result/baseline.h"

namespace levelsim {

FindingIdentity identity_of(const Finding& finding) {
  return {finding.severity == Severity::warning, finding.kind, finding.subject};
}

bool ScenarioResult::expects(FindingKind kind) const { return std::ranges::count(expect, kind) > 0; }

bool ScenarioResult::fails(const FindingResult& finding) const {
  return !finding.expected && !finding.known && is_serious(identity_of(finding.found.finding));
}

Status ScenarioResult::status() const {
  const auto failing = [this](const FindingResult& finding) { return fails(finding); };
  if (!missing.empty() || std::ranges::any_of(findings, failing)) return Status::failed;
  return interrupted ? Status::interrupted : Status::passed;
}

void decide(ScenarioResult& scenario, const std::string& repeat) {
  const std::int64_t runs = scenario.statistics.runs;
  for (const auto& [name, held] : scenario.statistics.sometimes) {
    if (held) continue;
    const Finding unreached{
        .kind = FindingKind::unreached,
        .subject = name,
        .message = "'" + name + "' never held in " + std::to_string(runs) + (runs == 1 ? " run" : " runs"),
        .advice = "Make more runs, or have the scenario steer towards this condition."};
    scenario.findings.push_back({.found = {.finding = unreached, .repeat = repeat},
                                 .count = runs,
                                 .seed = scenario.first_seed,
                                 .expected = scenario.expects(FindingKind::unreached)});
  }
  std::ranges::sort(scenario.findings, {},
                    [](const FindingResult& result) { return identity_of(result.found.finding); });

  for (const FindingKind kind : scenario.expect) {
    const auto is_of_kind = [kind](const FindingResult& result) { return result.found.finding.kind == kind; };
    if (std::ranges::none_of(scenario.findings, is_of_kind)) scenario.missing.push_back(kind);
  }
  mark_known(scenario);
  note_gone(scenario);
}

Status Results::status() const {
  Status worst = Status::passed;
  for (const ScenarioResult& scenario : scenarios) worst = std::max(worst, scenario.status());
  return worst;
}

bool Results::is_interrupted() const { return std::ranges::any_of(scenarios, &ScenarioResult::interrupted); }

int Results::count(Status status) const {
  return static_cast<int>(std::ranges::count(scenarios, status, &ScenarioResult::status));
}

}  // namespace levelsim
