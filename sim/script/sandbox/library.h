#pragma once

#include <cstdint>
#include <lua.hpp>
#include <string>
#include <string_view>

#include "sim/script/sandbox/program.h"

namespace levelsim::script {

// Gives a new state the part of Lua's standard library that is safe, with every function charged for its
// work.
void open_library(lua_State* lua);

void push_chunk(lua_State* lua, const Program::Chunk& chunk);

// The arguments from `first` on as `print` shows them, without a newline. It leaves their texts in their
// places.
std::string printed_line(lua_State* lua, int first);

// What to append to an error that comes of using a standard name which scripts do not get; else nothing.
std::string removed_name_hint(std::string_view message);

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

// Lua's own order of keys differs from one state to the next. Ours is: numbers rising, strings by their
// bytes, false, true. Any other key has no order but its address, so it is an error.

// Pushes a list of the table's keys in order and returns its length; or pushes a key that has no order and
// returns -1. It runs no script code.
lua_Integer push_ordered_keys(lua_State* lua, int table);

int ordered_pairs(lua_State* lua);
int ordered_next(lua_State* lua);
// Lua's table.sort is unstable, and picks some pivots by the clock.
int stable_sort(lua_State* lua);

// Standard functions that would let a script outlive its limits, reach the host or see an address.
int limited_pcall(lua_State* lua);
int limited_xpcall(lua_State* lua);
int print_to_stderr(lua_State* lua);
int recorded_random(lua_State* lua);
int require_module(lua_State* lua);
int stable_tostring(lua_State* lua);

// These see the arguments of Lua's own setmetatable and string.format first.
int refuse_collector_hooks(lua_State* lua);
int hide_addresses(lua_State* lua);

}  // namespace levelsim::script
