#pragma once

#include <filesystem>

#include "sim/game/engine.h"
#include "sim/game/godot/godot_program.h"
#include "sim/game/godot/rewrite.h"

namespace levelsim::game::godot {

// A copy of a project in the user's cache, with its scripts rewritten, the agent added and its assets
// imported.
struct CachedProject {
  std::filesystem::path folder;
  std::vector<std::string> scenes;
  ScriptFacts facts;
  std::string revision;
};

// Only reads the project. Throws InputError for one that this engine cannot run.
CachedProject cache_project(const std::filesystem::path& project, const GodotProgram& godot,
                            const EngineOptions& options);

}  // namespace levelsim::game::godot
