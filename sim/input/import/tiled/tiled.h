#pragma once

#include "sim/input/import/import.h"

namespace levelsim {

// `path` is a .world file, one map, or a folder of maps that has no world. A world lists every map that it
// has, so there is nothing for `all` to add. Throws InputError.
ImportedWorld import_tiled(const std::string& path, bool all);

}  // namespace levelsim
