#pragma once

#include <span>

#include "sim/result/result.h"

namespace levelsim {

// For each scenario of `now`, the same scenario among `earlier`, or null. The same one has the same file
// name. Folders only tell namesakes apart, nearest first, because a checkout may be anywhere.
std::vector<const ScenarioResult*> match_scenarios(std::span<const ScenarioResult> now,
                                                   std::span<const ScenarioResult> earlier, bool by_platform);

// Whether `earlier` has the finding, at its severity or as an error that is now only a warning.
bool has_finding(const std::vector<FindingIdentity>& earlier, FindingIdentity finding);

// In order, without those that the scenario expects.
std::vector<FindingIdentity> unexpected_findings(const ScenarioResult& scenario);

// Those of `earlier` that `scenario` has at no severity.
std::vector<FindingIdentity> gone_from(const ScenarioResult& scenario,
                                       const std::vector<FindingIdentity>& earlier);

}  // namespace levelsim
