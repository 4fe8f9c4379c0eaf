#pragma once

#include <string>
#include <vector>

#include "levelsim/world.h"
#include "sim/model/events.h"

namespace levelsim {

// An event in words, as "p1: walk to cave" or "cave: loaded, on p2's machine".
std::string event_text(const Event& event, const World& world, const Names& names);

// The names in its fields.
std::vector<std::string_view> event_subjects(const Event& event, const World& world, const Names& names);
// Whether any of its fields names `subject`.
bool event_mentions(const Event& event, std::string_view subject, const World& world, const Names& names);

}  // namespace levelsim
