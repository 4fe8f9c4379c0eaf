#include "sim/result/baseline.h"

#include "sim/result/matching.h"

namespace levelsim {
namespace {

constexpr std::string_view baseline_note = "baseline: ";

}  // namespace

void adopt_baseline(std::span<ScenarioResult> scenarios, const Results& baseline) {
  const std::vector<const ScenarioResult*> matches =
      match_scenarios(scenarios, baseline.scenarios, /*by_platform=*/true);
  for (auto match = matches.begin(); ScenarioResult & scenario : scenarios) {
    std::erase_if(scenario.notes, [](const std::string& note) { return note.starts_with(baseline_note); });
    scenario.baseline.emplace();
    if (const ScenarioResult* earlier = *match++) {
      scenario.baseline->accepted = unexpected_findings(*earlier);
    } else {
      scenario.notes.push_back(std::string(baseline_note) +
                               "it does not have this scenario on the platform '" + scenario.platform +
                               "', so no finding is known");
    }
    mark_known(scenario);
  }
}

void mark_known(ScenarioResult& scenario) {
  if (!scenario.baseline) return;
  for (FindingResult& result : scenario.findings) {
    result.known =
        !result.expected && has_finding(scenario.baseline->accepted, identity_of(result.found.finding));
  }
}

void note_gone(ScenarioResult& scenario) {
  if (!scenario.baseline) return;
  scenario.baseline->gone = gone_from(scenario, scenario.baseline->accepted);
  for (const FindingIdentity& gone : scenario.baseline->gone) {
    scenario.notes.push_back(std::string(baseline_note) + "the known " + std::string(name_of(gone.kind)) +
                             " (" + gone.subject + ") is gone");
  }
}

}  // namespace levelsim
