#pragma once

#include "levelsim/atlas.h"

namespace levelsim::core {

// Sorts the crossings of a leg by time, then entries before exits, then by region.
void put_in_order(std::vector<Crossing>& crossings, const Leg& leg);

}  // namespace levelsim::core
