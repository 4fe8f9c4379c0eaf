#pragma once

#include "sim/input/import/import.h"

namespace levelsim {

// `root` is the folder that holds Assets. Throws InputError.
ImportedWorld import_unity(const std::string& root, bool all);

}  // namespace levelsim
