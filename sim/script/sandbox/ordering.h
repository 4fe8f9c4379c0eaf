#pragma once

#include <lua.hpp>

namespace levelsim::script {

// Lua's own order of keys differs from one state to the next. Ours is: numbers rising, strings by their
// bytes, false, true. Any other key has no order but its address, so it is an error.

// Pushes a list of the table's keys in order and returns its length; or pushes a key that has no order and
// returns -1. It runs no script code.
lua_Integer push_ordered_keys(lua_State* lua, int table);

int ordered_pairs(lua_State* lua);
int ordered_next(lua_State* lua);
// Lua's table.sort is unstable, and picks some pivots by the clock.
int stable_sort(lua_State* lua);

}  // namespace levelsim::script
