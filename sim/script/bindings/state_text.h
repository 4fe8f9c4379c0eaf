#pragma once

#include "sim/script/value.h"

namespace levelsim::script {

// The simulation holds state as text. It is written as Lua would have it, so that it keeps its type and
// reads well in a finding: true, 3, 1.5, "open", {1, 2, lit = false}.

// Of a string, a finite number or a boolean.
std::string scalar_text(const Value& value);
// Text from elsewhere becomes a string as it is.
void push_scalar(lua_State* lua, std::string_view text);
// Also of nil, and of tables of these, in key order.
std::string state_text(const Value& value);

}  // namespace levelsim::script
