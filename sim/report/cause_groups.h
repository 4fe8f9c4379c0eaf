#pragma once

#include <vector>

#include "sim/report/result/result.h"

namespace levelsim {

// Findings that have one cause, with the one that shows it best in front.
using CauseGroup = std::vector<const FindingResult*>;

// In the order of `failing_first`. Findings have one cause if they are of one kind and standing, and their
// advice differs only in names and figures. A cause of fewer than three findings is a group for each.
std::vector<CauseGroup> groups_by_cause(const ScenarioResult& scenario);

}  // namespace levelsim
