#pragma once

#include <string>

#include "levelsim/world.h"
#include "sim/model/events.h"

namespace levelsim {

// Appends the event as one line of JSON, with its newline. docs/reference/events.md describes the format.
void append_event_json(std::string& out, const Event& event, const World& world, const Names& names);

}  // namespace levelsim
