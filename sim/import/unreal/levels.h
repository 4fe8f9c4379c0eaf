#pragma once

// Which maps are played as levels, and which of them open which.

#include "sim/import/unreal/config.h"
#include "sim/import/unreal/scenes.h"

namespace levelsim::unreal {

struct PlannedLevel {
  std::vector<PlannedScene> scenes;  // the persistent map's comes first
  std::set<const MapFile*> next;
  bool opens_unknown = false;  // a Blueprint opens a map that its call does not name

  const MapFile& map() const { return *scenes.front().map; }
};

// The game starts in the first. `all` also takes the persistent maps that seem to be no part of the game. The
// project must have a map. What is assumed or left out is noted in `imported`.
std::vector<PlannedLevel> plan_levels(Content& content, const Config& config, const ProjectFolder& folder,
                                      bool all, ImportedWorld& imported);

}  // namespace levelsim::unreal
