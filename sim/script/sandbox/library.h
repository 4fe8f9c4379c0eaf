#pragma once

#include <lua.hpp>
#include <string>
#include <string_view>

#include "sim/script/sandbox/program.h"

namespace levelsim::script {

// Gives a new state the part of Lua's standard library that is safe, with every function charged for its
// work.
void open_library(lua_State* lua);

void push_chunk(lua_State* lua, const Program::Chunk& chunk);

// What to append to an error that comes of using a standard name which scripts do not get; else nothing.
std::string removed_name_hint(std::string_view message);

}  // namespace levelsim::script
