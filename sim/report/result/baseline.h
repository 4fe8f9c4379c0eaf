#pragma once

#include <span>

#include "sim/report/result/result.h"

namespace levelsim {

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

}  // namespace levelsim
