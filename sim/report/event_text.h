#pragma once

#include <string>

#include "levelsim/world.h"
#include "sim/model/events.h"

namespace levelsim {

// An event in words, as "p1: walk to cave".
std::string event_text(const Event& event, const World& world, const Names& names);

// Whether any of its fields names `subject`.
bool event_mentions(const Event& event, std::string_view subject, const World& world, const Names& names);

}  // namespace levelsim
