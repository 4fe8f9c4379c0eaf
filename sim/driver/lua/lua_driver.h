#pragma once

#include "sim/driver/foreign_driver.h"

namespace levelsim::foreign {

// Reads a Lua driver's declaration. Each instance gets a sandbox of its own. Throws InputError.
ForeignDriver load_lua_driver(const std::string& path);

}  // namespace levelsim::foreign
