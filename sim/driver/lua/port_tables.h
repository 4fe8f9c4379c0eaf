#pragma once

// Ticks, inputs and commands as Lua tables. They have the fields of levelsim/port.h, with names for scenes,
// levels, volumes, objects and constants, and with times in microseconds.

#include "levelsim/port.h"
#include "sim/model/name_index.h"
#include "sim/script/sandbox/lua_api.h"
#include "sim/script/value.h"

namespace levelsim::foreign {

// A field's name in Lua, which is its name in C with "_us" in place of "_ns".
std::string lua_field_name(std::string_view c_name);

void push_tick(lua_State* lua, const Tick& tick, const World& world);
void push_input(lua_State* lua, const Input& input, const World& world);

// The result points into the table and into `entries`. Its ranges are not checked. Throws BadValue.
Command read_command(const script::Value& table, const WorldNames& world_names,
                     std::vector<StateEntry>& entries);
// Reads a level's name if the holder's kind is `level`, and a number otherwise. Throws BadValue.
Holder read_holder(Holder::Kind kind, const script::Value& value, const WorldNames& world_names);
// Reads microseconds with their fraction. Throws BadValue.
Duration read_cost(const script::Value& value);
// Reads a time of at most a century, and drops any fraction. Throws BadValue.
Duration read_microseconds(const script::Value& value);

// Pushes a new table on the stack, and fills it.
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
  // Pops a value off the stack, and stores it under `key`.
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
