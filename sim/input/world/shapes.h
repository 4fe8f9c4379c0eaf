#pragma once

#include "levelsim/shape.h"
#include "sim/input/fields.h"

namespace levelsim {

inline constexpr double max_coordinate = 1e9;

// [x, y] or [x, y, z].
Point as_point(const Node& node);
// {min, max}, flat if its corners have two coordinates.
Box as_box(const Node& node);
// The map's one `box`, `sphere`, `convex` or `polygon`.
Shape read_shape(const Fields& fields);

}  // namespace levelsim
