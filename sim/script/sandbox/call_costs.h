#pragma once

#include <cstdint>
#include <lua.hpp>

namespace levelsim::script {

// No hook fires inside a library function, so its work is worked out from its arguments and charged first.
// Arguments of the wrong type cost nothing: the function itself refuses them.
using CallCost = std::int64_t (*)(lua_State* lua);

std::int64_t cost_of_strings(lua_State* lua);
std::int64_t cost_of_first_string(lua_State* lua);
std::int64_t cost_of_formatting(lua_State* lua);
std::int64_t cost_of_printing(lua_State* lua);
std::int64_t cost_of_requiring(lua_State* lua);

std::int64_t cost_of_rep(lua_State* lua);

std::int64_t cost_of_concat(lua_State* lua);
std::int64_t cost_of_insert(lua_State* lua);
std::int64_t cost_of_remove(lua_State* lua);
std::int64_t cost_of_move(lua_State* lua);
std::int64_t cost_of_unpack(lua_State* lua);

}  // namespace levelsim::script
