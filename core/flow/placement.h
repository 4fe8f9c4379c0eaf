#pragma once

#include <optional>

#include "levelsim/geometry.h"
#include "levelsim/settings.h"

namespace levelsim::core {

// The offset that puts `bounds` beside `old_placed`, with its bottom on z = 0. With no old level, or one
// without bounds, there is nothing to be beside.
Point offset_beside(const PlacementSettings& placement, const std::optional<Box>& old_placed,
                    const Box& bounds);

}  // namespace levelsim::core
