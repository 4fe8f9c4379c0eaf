#pragma once

#include <lua.hpp>

#include "levelsim/atlas.h"

namespace levelsim::foreign {

// As levelsim_driver.lua describes it.
void push_world(lua_State* lua, const Atlas& atlas);

}  // namespace levelsim::foreign
