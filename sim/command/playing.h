#pragma once

// What every command that plays runs makes of its options.

#include "sim/command/options.h"
#include "sim/search/scenario_runner.h"
#include "sim/search/workers/pool.h"

namespace levelsim {

// Loads the options' driver or else the scenario's own, unless it has one already, and adds that to its
// sources. Throws InputError.
void attach_driver(Scenario& scenario, const PlayOptions& options);
// The options' faults take the place of those in `faults`. It attaches the driver.
ScenarioRunner runner_for(Scenario scenario, FaultRates faults, const PlayOptions& options);
PoolOptions pool_for(const PlayOptions& options);
// With no runs in it yet.
ScenarioResult result_for(const Scenario& scenario, const PlayOptions& options);

// The shell command `verb path`, then `more`, then the options that decide what a run does or how it is
// judged.
std::string command_for(const std::string& verb, const std::string& path,
                        const std::vector<std::string>& more, const PlayOptions& options);

}  // namespace levelsim
