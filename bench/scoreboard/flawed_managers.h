#pragma once

// Core's manager with one mistake of bookkeeping each, made by editing what passes through its port.

#include <memory>

#include "levelsim/atlas.h"
#include "levelsim/port.h"

namespace levelsim::scoreboard {

// Knows only whether a scene is in memory, so one that is wanted again while it loads is requested again.
std::unique_ptr<Driver> make_manager_blind_to_flight(const Atlas& atlas);

// Is still busy while it hears that an unload has ended, and silently refuses a load asked for just then.
std::unique_ptr<Driver> make_manager_busy_in_callback(const Atlas& atlas);

// Keeps a load that ends after its requester has gone, until somebody asks for the same scene.
std::unique_ptr<Driver> make_manager_keeping_orphans(const Atlas& atlas);

// Calls a participant and only then puts it on the wait list, so one that reports in the call is awaited for
// ever.
std::unique_ptr<Driver> make_manager_listing_after_call(const Atlas& atlas);

}  // namespace levelsim::scoreboard
