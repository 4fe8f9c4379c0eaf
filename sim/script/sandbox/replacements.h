#pragma once

#include <lua.hpp>

namespace levelsim::script {

// Standard functions that would let a script outlive its limits, reach the host or see an address.
int limited_pcall(lua_State* lua);
int limited_xpcall(lua_State* lua);
int print_to_stderr(lua_State* lua);
int recorded_random(lua_State* lua);
int require_module(lua_State* lua);
int stable_tostring(lua_State* lua);

// For the rest of this process, which only repeats what another does and prints.
void silence_print();

// These see the arguments of Lua's own setmetatable and string.format first.
int refuse_collector_hooks(lua_State* lua);
int hide_addresses(lua_State* lua);

}  // namespace levelsim::script
