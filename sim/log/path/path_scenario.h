#pragma once

#include "levelsim/world.h"
#include "sim/log/path/path_recorder.h"

namespace levelsim::logs {

struct ScenarioHead {
  std::string log;                // for the comment at the top
  std::string world, platform;    // as the scenario is to name them; no platform leaves the world's
  std::vector<std::string> sets;  // each "dotted.key=YAML"
};

// A Lua scenario that plays the path again, and needs no other file but its world.
std::string path_scenario(const RecordedPath& path, const World& world, const ScenarioHead& head);

}  // namespace levelsim::logs
