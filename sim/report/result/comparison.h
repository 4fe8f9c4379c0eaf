#pragma once

#include <span>

#include "sim/report/result/result.h"

namespace levelsim {

// For each scenario of `now`, the same scenario among `earlier`, or null. The same one has the same file
// name. Folders only tell namesakes apart, nearest first, because a checkout may be anywhere.
std::vector<const ScenarioResult*> match_scenarios(std::span<const ScenarioResult> now,
                                                   std::span<const ScenarioResult> earlier, bool by_platform);

// The findings that the scenario does not expect, as a later campaign is held to them.
Baseline baseline_of(const ScenarioResult& scenario, const Tolerances& tolerances);

// Gives each scenario the findings that it had in `baseline`, in place of any earlier baseline's.
void adopt_baseline(std::span<ScenarioResult> scenarios, const Results& baseline,
                    const Tolerances& tolerances);

// Marks each finding that the scenario's baseline has as known, or says how it is worse.
void mark_known(ScenarioResult& scenario);

// The baseline's findings that the scenario has at no severity.
std::vector<FindingIdentity> gone_from(const ScenarioResult& scenario, const Baseline& baseline);

// Notes those. Only a whole campaign can say which findings did not turn up.
void note_gone(ScenarioResult& scenario);

inline constexpr int comparison_format = 1;

struct ScenarioComparison {
  std::string label;
  std::vector<FindingResult> new_findings, worse_findings;
  std::vector<FindingIdentity> gone_findings;
  std::vector<FindingKind> newly_missing;  // expected kinds that no longer turn up
  std::vector<FigureChange> figures;       // none for a new scenario
  std::vector<std::string> notes;          // why the two may not be alike
  bool has_warnings = false;               // in the new results

  bool regressed() const;
  Status status() const;
};

struct Comparison {
  std::vector<ScenarioComparison> scenarios;  // those of the new results
  std::vector<std::string> dropped;           // those that only the old results have
  int matched = 0;                            // those that both have

  int regressions() const;
};

Comparison compare_results(const Results& before, const Results& after, const Tolerances& tolerances);

}  // namespace levelsim
