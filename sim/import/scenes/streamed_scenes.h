#pragma once

#include "sim/import/scenes/scene_groups.h"

namespace levelsim {

// Adds what loads the streamed scenes: a volume or a switcher for each trigger, and neighbours wherever
// players could walk into a scene that no trigger has asked for. `ids` has the world's scene for each of the
// project's, and those are in their spaces.
void add_streaming(const EngineProject& project, const SceneMap& map, std::span<const SceneId> ids,
                   ImportedWorld& imported);

}  // namespace levelsim
