#pragma once

#include "sim/input/import/import.h"

namespace levelsim {

// No project states its platform or how it streams. This assumes both, generously enough that a first run
// blames the project for none of the importer's guesses.
void choose_streaming_defaults(ImportedWorld& world);

}  // namespace levelsim
