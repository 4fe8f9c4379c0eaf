#pragma once

// The `choices` of a replay file.

#include "sim/input/document.h"
#include "sim/search/tape/tapes.h"

namespace levelsim {

// The lines below the key `choices`, indented.
std::string choices_yaml(const Tapes& tapes);
// Throws InputError.
Tapes read_choices(const Node& choices);

}  // namespace levelsim
