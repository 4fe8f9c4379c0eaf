#pragma once

#include "sim/game/engine.h"

namespace levelsim::game::unity {

bool is_project(const std::string& folder);

// The engine is levelsim's own model of Unity, in the folder `model`.
std::shared_ptr<const Engine> open(const std::string& folder, const EngineOptions& options);

}  // namespace levelsim::game::unity
