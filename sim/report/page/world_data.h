#pragma once

#include <string>

#include "levelsim/world.h"

namespace levelsim::page {

// What the maps need of a world, seen from above, as assets/data.js reads it.
std::string world_data(const World& world);

}  // namespace levelsim::page
