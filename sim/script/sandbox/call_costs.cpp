#include "sim/script/sandbox/library.h"

#include <algorithm>

namespace levelsim::script {
namespace {

constexpr std::int64_t bytes_read_per_instruction = 8;

std::int64_t string_size(lua_State* lua, int index) {
  return lua_type(lua, index) == LUA_TSTRING ? static_cast<std::int64_t>(lua_rawlen(lua, index)) : 0;
}

// Two instructions for each element from `first` to `last`, without overflow.
std::int64_t cost_of_range(lua_Integer first, lua_Integer last) {
  if (last < first) return 0;
  const auto span = static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first);
  return 2 * static_cast<std::int64_t>(std::min<std::uint64_t>(span, INT64_MAX / 4) + 1);
}

lua_Integer length_of_list(lua_State* lua) { return lua_istable(lua, 1) ? luaL_len(lua, 1) : 0; }

// For a function whose optional arguments `first` and the next are a range of its list.
std::int64_t cost_of_slice(lua_State* lua, int first) {
  const lua_Integer last =
      lua_isnoneornil(lua, first + 1) ? length_of_list(lua) : lua_tointeger(lua, first + 1);
  return cost_of_range(luaL_optinteger(lua, first, 1), last);
}

}  // namespace

std::int64_t cost_of_strings(lua_State* lua) {
  std::int64_t bytes = 0;
  for (int i = lua_gettop(lua); i > 0; --i) bytes += string_size(lua, i);
  return bytes / bytes_read_per_instruction;
}

std::int64_t cost_of_first_string(lua_State* lua) { return string_size(lua, 1); }
std::int64_t cost_of_formatting(lua_State* lua) {
  return std::int64_t{30} * lua_gettop(lua) + cost_of_strings(lua);
}
std::int64_t cost_of_printing(lua_State* lua) { return 1000 + 8 * cost_of_formatting(lua); }
std::int64_t cost_of_requiring(lua_State* lua) { return 200 + cost_of_strings(lua); }

// A result of any size is charged as memory, and refused if too large; an empty one would still loop.
std::int64_t cost_of_rep(lua_State* lua) {
  const bool empty = lua_type(lua, 1) == LUA_TSTRING && string_size(lua, 1) + string_size(lua, 3) == 0;
  const lua_Integer count = std::max<lua_Integer>(lua_tointeger(lua, 2), 0);
  return empty ? count : std::min<lua_Integer>(count, 100'000'000) / 2;
}

// Numbers are turned into text on the way.
std::int64_t cost_of_concat(lua_State* lua) { return std::min(cost_of_slice(lua, 3), INT64_MAX / 8) * 4; }
std::int64_t cost_of_unpack(lua_State* lua) { return cost_of_slice(lua, 2); }

std::int64_t cost_of_insert(lua_State* lua) {
  return lua_gettop(lua) == 3 ? cost_of_range(lua_tointeger(lua, 2), length_of_list(lua)) : 0;
}

std::int64_t cost_of_remove(lua_State* lua) {
  return lua_isnoneornil(lua, 2) ? 0 : cost_of_range(lua_tointeger(lua, 2), length_of_list(lua));
}

std::int64_t cost_of_move(lua_State* lua) {
  return cost_of_range(lua_tointeger(lua, 2), lua_tointeger(lua, 3));
}

}  // namespace levelsim::script
