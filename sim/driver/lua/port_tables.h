#pragma once

// Inputs and commands as Lua tables. They have the fields of the C structs, but with names for scenes,
// levels, volumes, objects and constants, and with microseconds.

#include "levelsim/c/port.h"
#include "sim/script/world_names.h"

namespace levelsim::foreign {

void push_input(lua_State* lua, const Input& input, const World& world);

// Throws BadValue. The result points into the table and into `entries`.
levelsim_command read_command(const script::Value& table, const script::WorldNames& find,
                              std::vector<levelsim_state_entry>& entries);

// Whole or not, and at most a century. Throws BadValue.
Duration read_microseconds(const script::Value& value);

}  // namespace levelsim::foreign
