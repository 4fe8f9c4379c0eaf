#pragma once

#include "sim/input/import/import.h"

namespace levelsim {

// A CSV table with a row for each scene, for Unreal and any other engine whose maps cannot be read. Both
// throw InputError.
ImportedWorld import_table(const std::string& path, bool all);
ImportedWorld parse_scene_table(std::string_view text, const std::string& path);

}  // namespace levelsim
