#pragma once

#include "sim/game/game_runner.h"
#include "sim/script/scenario_file.h"

namespace levelsim::game {

// Opens a project under those overrides, which may set `platform`, `player`, `leave_alone` and `start`. Each
// platform file that is read is appended to `sources`. Asking again for a game that is still in use gives the
// same one, with its survey. Throws InputError.
std::shared_ptr<const SurveyedGame> open_game(const std::string& folder, const Overrides& overrides,
                                              const EngineOptions& options,
                                              std::vector<std::string>& sources);

// One player roams the game.
Scenario roaming_game(const std::string& folder, const Overrides& overrides, const EngineOptions& options);

// For read_scenario. A `folder` takes the place of each scenario's own game.
GameScenarios lua_game_scenarios(const std::string& folder, const EngineOptions& options);

}  // namespace levelsim::game
