#pragma once

#include <string>

#include "sim/report/coverage_text.h"
#include "sim/report/result/result.h"

namespace levelsim {

struct TerminalStyle {
  bool colour = false;
  std::size_t name_width = 0;  // of the longest scenario name, so that the columns line up
  CoverageDetail coverage = CoverageDetail::none;
};

// A line with the verdict and the main figures, and then each finding. The text of a mistake in the scenario
// is left for standard error.
std::string scenario_summary(const ScenarioResult& scenario, const TerminalStyle& style);
// Ends with the line "N passed, N failed".
std::string closing_summary(const Results& results, const TerminalStyle& style);

}  // namespace levelsim
