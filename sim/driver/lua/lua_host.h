#pragma once

#include "sim/driver/desk.h"
#include "sim/script/value.h"

namespace levelsim::foreign {

// The `host` that a Lua driver is given.
struct LuaHost {
  explicit LuaHost(Desk& own_desk) : desk(own_desk), world_names(desk.world) {}

  // Pushes the host's table, which must not outlive this object.
  void push(lua_State* lua);

  Desk& desk;
  WorldNames world_names;
};

}  // namespace levelsim::foreign
