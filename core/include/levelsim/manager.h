#pragma once

#include <memory>

#include "levelsim/atlas.h"
#include "levelsim/port.h"

namespace levelsim {

// The streaming, transition, restart and save logic. The atlas must outlive it.
std::unique_ptr<Driver> make_manager(const Atlas& atlas);

}  // namespace levelsim
