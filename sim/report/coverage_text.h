#pragma once

#include <string>
#include <vector>

#include "sim/report/result/result.h"

namespace levelsim {

enum class CoverageDetail : std::uint8_t {
  none,
  summary,  // the totals, and the first few names of what was never reached
  tables,   // every pair and every name
};

// Printable, and not indented.
std::vector<std::string> coverage_lines(const ScenarioResult& scenario, CoverageDetail detail);

}  // namespace levelsim
