#pragma once

#include "sim/runtime/run.h"
#include "sim/script/sandbox/program.h"
#include "sim/world/world_file.h"

namespace levelsim {
namespace script {
struct ScriptLimits;
}

// How scenarios that name a real game are read. Without `open`, they are refused.
struct GameScenarios {
  std::string folder;  // takes the place of each one's own, if it is not empty
  // Gives the scenario its setup, its game and the platform's sources.
  std::function<Scenario(const std::string& folder, const Overrides&, script::Program,
                         const script::ScriptLimits&)>
      open;
};

// Reads a Lua scenario and its world. A world file in its place gets the built-in roaming: four players
// for ten minutes. Throws InputError.
Scenario read_scenario(const std::string& path, const Overrides& overrides = {},
                       const GameScenarios& games = {});

// By its name.
bool is_lua_file(const std::string& path);

// The world that a scenario plays, and the scenario's own overrides followed by `outer`.
struct ScenarioWorld {
  std::string path;
  Overrides overrides;
};
ScenarioWorld world_of_scenario(const std::string& path, const Overrides& outer);

}  // namespace levelsim
