#include "sim/report/result/comparison.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace levelsim {
namespace {

// The scene whose work in the worst frame grew most, if any did.
std::string grown_scene(const std::optional<WorstFrame>& before, const std::optional<WorstFrame>& after) {
  if (!before || !after) return "";
  std::map<std::string, Duration> growth;
  for (const NamedCause& cause : after->causes) growth[cause.scene] += cause.cost;
  for (const NamedCause& cause : before->causes) growth[cause.scene] -= cause.cost;
  growth[""] = 0s;
  return std::ranges::max_element(growth, {}, [](const auto& entry) { return entry.second; })->first;
}

std::vector<FigureChange> figure_changes(const Statistics& before, const Statistics& after,
                                         const Tolerances& tolerances) {
  std::vector<FigureChange> changes;
  const auto add = [&](Figure figure, const std::string& machine, std::int64_t was, std::int64_t is) {
    changes.push_back({figure, machine, was, is, !tolerances[figure].allows(was, is)});
  };
  add(Figure::frame, "", before.worst_cost().count(), after.worst_cost().count());
  changes.back().scene = grown_scene(before.worst_frame, after.worst_frame);
  add(Figure::memory, "", before.peak_memory.count, after.peak_memory.count);
  add(Figure::transition, "", before.longest_transition.count(), after.longest_transition.count());
  for (const auto& [name, machine] : after.machines) {
    const auto earlier = before.machines.find(name);
    if (earlier == before.machines.end()) continue;
    add(Figure::frame, name, earlier->second.worst_cost().count(), machine.worst_cost().count());
    changes.back().scene = grown_scene(earlier->second.worst_frame, machine.worst_frame);
    add(Figure::memory, name, earlier->second.peak_memory.count, machine.peak_memory.count);
  }
  return changes;
}

std::vector<std::string> unlikenesses(const ScenarioResult& before, const ScenarioResult& after) {
  std::vector<std::string> notes;
  if (before.platform != after.platform)
    notes.push_back(fmt::format("the platform was {} and is {}", before.platform, after.platform));
  if (before.statistics.runs != after.statistics.runs || before.first_seed != after.first_seed) {
    notes.push_back(fmt::format("the runs differ: there were {} from seed {}, and are {} from seed {}",
                                before.statistics.runs, before.first_seed, after.statistics.runs,
                                after.first_seed));
  }
  return notes;
}

ScenarioComparison compare_scenario(const ScenarioResult* before, ScenarioResult after,
                                    const Tolerances& tolerances) {
  ScenarioComparison comparison{.label = after.label(),
                                .newly_missing = after.missing,
                                .has_warnings = after.status() == Status::warned};
  after.baseline = before != nullptr ? baseline_of(*before, tolerances) : Baseline();
  mark_known(after);
  if (before == nullptr) {
    comparison.notes.emplace_back("the old results do not have this scenario");
  } else {
    comparison.gone_findings = gone_from(after, *after.baseline);
    std::erase_if(comparison.newly_missing,
                  [&](FindingKind kind) { return std::ranges::count(before->missing, kind) > 0; });
    comparison.figures = figure_changes(before->statistics, after.statistics, tolerances);
    comparison.notes = unlikenesses(*before, after);
  }
  for (const FindingResult& result : after.findings) {
    if (!result.expected && !result.known && !result.is_doubtful())
      (result.worse.empty() ? comparison.new_findings : comparison.worse_findings).push_back(result);
  }
  return comparison;
}

bool has_several_platforms(const Results& results) {
  return std::ranges::any_of(results.scenarios, &ScenarioResult::among_platforms);
}

}  // namespace

bool ScenarioComparison::regressed() const {
  return !new_findings.empty() || !worse_findings.empty() || !newly_missing.empty() ||
         std::ranges::any_of(figures, &FigureChange::regressed);
}

Status ScenarioComparison::status() const {
  if (regressed()) return Status::failed;
  return has_warnings ? Status::warned : Status::passed;
}

int Comparison::regressions() const {
  return static_cast<int>(std::ranges::count_if(scenarios, &ScenarioComparison::regressed));
}

Comparison compare_results(const Results& before, const Results& after, const Tolerances& tolerances) {
  // With one platform on each side, a change of platform is what is being compared.
  const bool by_platform = has_several_platforms(before) || has_several_platforms(after);
  const std::vector<const ScenarioResult*> matches =
      match_scenarios(after.scenarios, before.scenarios, by_platform);

  Comparison comparison;
  std::set<const ScenarioResult*> matched;
  for (std::size_t i = 0; i < matches.size(); ++i) {
    const ScenarioResult* earlier = matches[i];
    comparison.scenarios.push_back(compare_scenario(earlier, after.scenarios[i], tolerances));
    if (earlier != nullptr) matched.insert(earlier);
  }
  for (const ScenarioResult& scenario : before.scenarios) {
    if (!matched.contains(&scenario)) comparison.dropped.push_back(scenario.label());
  }
  comparison.matched = static_cast<int>(matched.size());
  return comparison;
}

}  // namespace levelsim
