#pragma once

#include <span>

#include "sim/report/result/result.h"

namespace levelsim {

// For each scenario of `now`, the same scenario among `earlier`, or null. The same one has the same file
// name. Folders only tell namesakes apart, nearest first, because a checkout may be anywhere.
std::vector<const ScenarioResult*> match_scenarios(std::span<const ScenarioResult> now,
                                                   std::span<const ScenarioResult> earlier, bool by_platform);

}  // namespace levelsim
