#pragma once

#include <string>
#include <vector>

#include "sim/input/document.h"
#include "sim/model/platform.h"

namespace levelsim {

// Both throw InputError.

// A preset's name, or a file relative to the file of `where`, which is also what errors name.
Platform read_platform(const std::string& name_or_file, const Location& where);
// What `platform:` holds: a name, a file or a map. Each file read is appended to `sources`.
Platform read_platform(const Node& node, std::vector<std::string>& sources);

}  // namespace levelsim
