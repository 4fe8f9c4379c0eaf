#pragma once

#include <span>

#include "sim/input/import/godot/tree.h"

namespace levelsim::godot {

// Godot keeps levels, props, actors and menus all as scenes, so the levels are told by their content and use.
// `least_size` is how wide ground must be to make a place. Never empty, unless `trees` is.
std::set<std::string> pick_levels(std::span<const SceneTree* const> trees, const std::string& main_scene,
                                  bool flat, double least_size, FileGraph& graph);

}  // namespace levelsim::godot
