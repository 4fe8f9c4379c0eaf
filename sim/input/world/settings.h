#pragma once

#include "sim/input/fields.h"
#include "sim/model/setup.h"

namespace levelsim {

// Reads `flow`, `placement`, `saves`, `guards`, `players` and `checks`.
void read_settings(const Fields& root, WorldFile& file);

}  // namespace levelsim
