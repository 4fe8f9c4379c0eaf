#pragma once

#include <string>
#include <vector>

#include "sim/report/result/comparison.h"
#include "sim/report/result/result.h"
#include "sim/report/wording.h"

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

std::string json_report(const Results& results);

// One test case for each scenario, and a skipped one for each check that was not applied. It holds no wall
// time, so equal results give equal files.
std::string junit_report(const Results& results);

// GitHub drops a step's summary that is larger than 1 MiB.
inline constexpr std::size_t markdown_size_limit = 900'000;

// The verdict, a table of the scenarios, and as many of their findings as fit, those that fail first.
std::string markdown_report(const Results& results, std::size_t size_limit = markdown_size_limit);

// Workflow commands for GitHub Actions, a line each: an error for whatever fails a scenario, a warning for a
// finding that does not, and a notice of checks that were not applied. Expected and known findings get none.
std::string annotations_report(const Results& results);

std::string comparison_text(const Comparison& comparison);
std::string comparison_json(const Comparison& comparison);

// A row for each scenario and a column for each platform, after a row of headings. It is empty unless the
// command had several platforms. The cells are not escaped.
std::vector<std::vector<std::string>> platform_table(const Results& results);

// Printable lines with the columns aligned.
std::string aligned_table(const std::vector<std::vector<std::string>>& rows);

}  // namespace levelsim
