#pragma once

// What every command that plays runs makes of its options.

#include "sim/app/options.h"
#include "sim/search/scenario_runner.h"
#include "sim/search/workers/pool.h"

namespace levelsim {

// A Lua scenario, a world file or a real game's folder. Throws InputError.
Scenario open_scenario(const std::string& path, const PlayOptions& options);
// What must happen once before a scenario's runs, with its progress on a terminal. Throws InputError.
void prepare_runs(const Scenario& scenario);

// Loads the settings' driver or else the scenario's own, unless it has one already, and adds that to its
// sources. Throws InputError.
void attach_driver(Scenario& scenario, const RunSettings& settings);
// The options' faults take the place of the scenario's. It attaches the driver.
ScenarioRunner runner_for(Scenario scenario, const PlayOptions& options);
PoolOptions pool_for(const PlayOptions& options);
// With no runs in it yet.
ScenarioResult result_for(const Scenario& scenario, const PlayOptions& options);

// The options that decide what a run does or how it is judged, as the words of a command.
std::vector<std::string> option_words(const PlayOptions& options);

// The shell command `verb path`, then `more`, then `option_words`.
std::string command_for(const std::string& verb, const std::string& path,
                        const std::vector<std::string>& more, const PlayOptions& options);

}  // namespace levelsim
