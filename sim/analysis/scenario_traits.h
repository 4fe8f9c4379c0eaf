#pragma once

#include "sim/analysis/bound/bound.h"
#include "sim/runtime/run.h"
#include "sim/search/tally.h"

namespace levelsim {

// What the bound must allow for when a scenario is played with these options. `climbed` is the tally of a
// climb on it. Restarts, restores and transitions are left out only under a list of roaming actions that
// lacks them, and only if no script names the call and no run made it. Throws InputError if a script cannot
// be read.
ScenarioTraits traits_of(const Scenario& scenario, const RunOptions& options, const Tally& climbed);

// The scenes that the scenario's scripts name in a call of `need`, sorted. Throws InputError if a script
// cannot be read.
std::vector<SceneId> scenes_held_by(const Scenario& scenario);

}  // namespace levelsim
