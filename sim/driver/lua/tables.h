#pragma once

#include "sim/script/bindings/points.h"
#include "sim/script/sandbox/lua_api.h"

namespace levelsim::foreign {

// Fills the table that it leaves on top of a stack.
class TableWriter {
 public:
  explicit TableWriter(lua_State* lua, int fields = 0) : lua_(lua) {
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    lua_createtable(lua, 0, fields);
  }

  template <class Value>
  TableWriter& set(const char* key, const Value& value) {
    push(value);
    return take(key);
  }
  // Pops the value off the stack.
  TableWriter& take(const char* key) {
    lua_setfield(lua_, -2, key);
    return *this;
  }
  // `push_item` leaves one value on the stack for each item.
  template <class Items, class Push>
  TableWriter& list(const char* key, const Items& items, const Push& push_item) {
    lua_newtable(lua_);
    for (lua_Integer place = 1; const auto& item : items) {
      push_item(item);
      lua_rawseti(lua_, -2, place++);
    }
    return take(key);
  }

 private:
  void push(bool flag) { lua_pushboolean(lua_, flag ? 1 : 0); }
  void push(std::int64_t number) { lua_pushinteger(lua_, number); }
  void push(double number) { lua_pushnumber(lua_, number); }
  void push(std::string_view text) { script::push_text(lua_, text); }
  void push(Duration duration) { push(std::int64_t{duration / 1us}); }
  void push(Bytes bytes) { push(bytes.count); }
  void push(Point point) { script::push_point(lua_, point); }
  void push(const Box& box) { TableWriter(lua_).set("min", box.min).set("max", box.max); }
  void push(const Counts& counts) {
    TableWriter(lua_, 4)
        .set("objects", counts.objects)
        .set("scripts", counts.scripts)
        .set("colliders", counts.colliders)
        .set("bodies", counts.bodies);
  }
  template <class Value>
  void push(const std::optional<Value>& value) {
    value ? push(*value) : lua_pushnil(lua_);
  }

  lua_State* lua_;
};

}  // namespace levelsim::foreign
