#pragma once

#include <span>

#include "sim/result/result.h"

namespace levelsim {

// Gives each scenario the findings that it had in `baseline`, in place of any earlier baseline's.
void adopt_baseline(std::span<ScenarioResult> scenarios, const Results& baseline);

// Marks the findings that the scenario's baseline accepts.
void mark_known(ScenarioResult& scenario);

// Only a whole campaign can say which of them did not turn up.
void note_gone(ScenarioResult& scenario);

}  // namespace levelsim
