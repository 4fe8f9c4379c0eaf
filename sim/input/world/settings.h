#pragma once

#include "sim/input/fields.h"
#include "sim/model/setup.h"

namespace levelsim {

// Reads `flow`, `placement`, `saves`, `guards`, `players`, `checks` and `network`.
void read_settings(const Fields& root, WorldFile& file);

}  // namespace levelsim
