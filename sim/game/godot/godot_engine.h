#pragma once

#include "sim/game/engine.h"

namespace levelsim::game::godot {

inline constexpr std::string_view project_file = "project.godot";

// A Godot 4 project, run in the engine itself without a screen.
std::shared_ptr<const Engine> open(const std::string& folder, const EngineOptions& options);

}  // namespace levelsim::game::godot
