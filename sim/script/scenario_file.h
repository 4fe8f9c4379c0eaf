#pragma once

#include "sim/runtime/run.h"
#include "sim/world/world_file.h"

namespace levelsim {

// Reads a Lua scenario and its world. A world file in its place gets the built-in roaming: four players
// for ten minutes. Throws InputError.
Scenario read_scenario(const std::string& path, const Overrides& overrides = {});

// By its name.
bool is_lua_file(const std::string& path);

// The world that a scenario plays, and the scenario's own overrides followed by `outer`.
struct ScenarioWorld {
  std::string path;
  Overrides overrides;
};
ScenarioWorld world_of_scenario(const std::string& path, const Overrides& outer);

}  // namespace levelsim
