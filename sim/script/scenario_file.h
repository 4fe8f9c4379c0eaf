#pragma once

#include "sim/input/world_file.h"
#include "sim/play/scenario.h"

namespace levelsim {

// Reads a Lua scenario and its world. A world file in its place gets the built-in roaming: four players
// for ten minutes. Throws InputError.
Scenario read_scenario(const std::string& path, const Overrides& overrides = {});

}  // namespace levelsim
