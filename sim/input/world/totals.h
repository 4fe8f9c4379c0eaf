#pragma once

#include "sim/input/document.h"
#include "sim/model/setup.h"

namespace levelsim {

// Refuses a world whose numbers, though each is in range, together could overflow a clock or a sum.
void check_totals(const WorldFile& file, const Node& scenes);

}  // namespace levelsim
