#pragma once

#include <optional>

#include "sim/script/sandbox/lua_api.h"
#include "sim/script/sandbox/meter.h"

namespace levelsim::script {

// Calls one of Lua's pattern functions, which can backtrack for years with no hook to stop them. Gives the
// number of its results, or nothing if it had to be abandoned after the meter's longest stretch.
std::optional<int> call_unless_stuck(lua_State* lua, lua_CFunction function, const Meter& meter);

}  // namespace levelsim::script
