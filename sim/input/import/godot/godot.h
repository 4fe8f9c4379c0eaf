#pragma once

#include "sim/input/import/import.h"

namespace levelsim {

// `path` is project.godot. Throws InputError.
ImportedWorld import_godot(const std::string& path, bool all);

}  // namespace levelsim
