#pragma once

// What a node is, by the name of its type in Godot 3 or 4.

#include <cstdint>
#include <string_view>

#include "levelsim/counts.h"

namespace levelsim::godot {

// A node inherits a transform only from a parent of its own kind, and a control's kind is 2D.
enum class NodeKind : std::uint8_t {
  unknown,  // a model's node, or a type from an extension
  plain,    // it has no transform
  control,
  flat,
  solid,
};

NodeKind kind_of_type(std::string_view type);
Counts counts_of_type(std::string_view type);
// What is below it says nothing of where the level is.
bool is_backdrop(std::string_view type);
bool is_area(std::string_view type);
bool is_collision_shape(std::string_view type);
bool is_moving_body(std::string_view type);

}  // namespace levelsim::godot
