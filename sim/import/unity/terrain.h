#pragma once

#include <optional>
#include <string_view>

#include "levelsim/geometry.h"

namespace levelsim::unity {

// The box that the ground of a TerrainData asset fills, from its corner. Nothing if the text has no height
// map.
std::optional<Box> terrain_box(std::string_view text);

}  // namespace levelsim::unity
