#pragma once

#include "sim/report/result/result.h"

namespace levelsim {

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
