#pragma once

#include "levelsim/world.h"
#include "sim/input/fields.h"

namespace levelsim {

Hysteresis as_hysteresis(const Node& node);

// Reads `engine`, then `streaming` over the engine's defaults. The world's assets must be read first.
void read_engine_and_streaming(const Fields& root, World& world);

}  // namespace levelsim
