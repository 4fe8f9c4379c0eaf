#pragma once

// What loads each scene of a level, and where players stand in it.

#include "sim/import/unreal/levels.h"

namespace levelsim::unreal {

// `scenes` has the id of each planned scene. Their sizes and the players' speed must be set. If the world has
// a streaming radius, tiles and cells are left to that.
void add_bounds_and_triggers(const PlannedLevel& level, std::span<const SceneId> scenes,
                             ImportedWorld& imported);

// Around all of its hulls; nothing if it has none.
std::optional<Box> box_around(const StreamingVolume& volume);

}  // namespace levelsim::unreal
