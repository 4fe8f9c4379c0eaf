#include "sim/script/value.h"

#include "sim/script/sandbox/lua_api.h"

namespace levelsim::script {
namespace {

constexpr auto axis_names = spelt("x", "y", "z");

// Turns the key of an index operation from "x" into 1, and so on.
void number_the_axis(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  if (lua_type(lua, 2) != LUA_TSTRING) return;
  const auto axis = std::find(axis_names.begin(), axis_names.end(), view_at(lua, 2));
  if (axis == axis_names.end()) return;
  lua_pushinteger(lua, 1 + (axis - axis_names.begin()));
  lua_replace(lua, 2);
}

int get_axis(lua_State* lua) {
  number_the_axis(lua);
  lua_rawget(lua, 1);
  return 1;
}

int set_axis(lua_State* lua) {
  number_the_axis(lua);
  lua_rawset(lua, 1);
  return 0;
}

Destination read_coordinates(const Value& value) {
  constexpr double farthest = 1e12;
  if (value.type() != LUA_TTABLE) value.fail_expecting("a point, as {10, 20}");
  const bool named = !value.item(1).is_given();
  if (named) {
    value.with_keys(axis_names, "coordinate");
  } else if (const lua_Integer count = value.length(); count < 2 || count > 3) {
    value.fail("must have two or three coordinates");
  }
  Destination place{.point = Point{}};
  for (int axis = 0; axis < 3; ++axis) {
    const std::string_view name = axis_names[static_cast<std::size_t>(axis)];
    const Value coordinate(value.lua(), (named ? value[name] : value.item(axis + 1)).index(), name);
    place.keep_z = axis == 2 && !coordinate.is_given();
    if (!place.keep_z) (*place.point)[axis] = coordinate.number(-farthest, farthest);
  }
  return place;
}

}  // namespace

void push_point(lua_State* lua, Point point) {
  lua_createtable(lua, 3, 0);
  for (int axis = 0; axis < 3; ++axis) {
    lua_pushnumber(lua, point[axis]);
    lua_rawseti(lua, -2, axis + 1);
  }
  if (luaL_newmetatable(lua, "point") != 0) {
    constexpr luaL_Reg methods[] = {{"__index", get_axis}, {"__newindex", set_axis}, {nullptr, nullptr}};
    luaL_setfuncs(lua, methods, 0);
    lua_pushboolean(lua, 0);
    lua_setfield(lua, -2, "__metatable");
  }
  lua_setmetatable(lua, -2);
}

Point read_point(const Value& value) { return *read_coordinates(value).point; }

Destination read_destination(const Value& value, const WorldNames& world_names) {
  if (value.type() == LUA_TSTRING) return {.scene = value.id_in(world_names.scenes)};
  if (value.type() != LUA_TTABLE) value.fail_expecting("a scene's name or a point, as {10, 20}");
  const Value scene = value["scene"], at = value["at"];
  if (!scene.is_given() && !at.is_given()) return read_coordinates(value);
  value.with_keys({"scene", "at"});
  Destination destination = at.is_given() ? read_coordinates(at) : Destination{};
  destination.scene = scene.id_in(world_names.scenes);
  return destination;
}

}  // namespace levelsim::script
