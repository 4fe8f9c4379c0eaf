#pragma once

#include "sim/import/import.h"
#include "sim/import/scenes/engine_project.h"

namespace levelsim {

// Fills the world with the scenes that are played, or `all` of them: their names, bounds and sizes, the
// levels, what streams, the start and the players. Throws InputError if there is no scene.
void add_engine_scenes(const EngineProject& project, bool all, const ProjectFolder& folder, FileGraph& graph,
                       ImportedWorld& imported);

}  // namespace levelsim
