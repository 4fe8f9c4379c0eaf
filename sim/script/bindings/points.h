#pragma once

#include "sim/runtime/players.h"
#include "sim/script/world_names.h"

namespace levelsim::script {

// A list of three numbers, which also answers to x, y and z.
void push_point(lua_State* lua, Point point);

// {10, 20}, {10, 20, 5} or {x = 10, y = 20}. A missing z is zero.
Point read_point(const Value& value);
// A scene's name, a point, or {scene = name, at = point}.
Destination read_destination(const Value& value, const WorldNames& find);

}  // namespace levelsim::script
