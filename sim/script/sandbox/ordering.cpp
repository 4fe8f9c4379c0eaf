#include "sim/script/sandbox/library.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>
#include <tuple>
#include <vector>

#include "sim/script/sandbox/sandbox.h"

namespace levelsim::script {
namespace {

struct OrderedKey {
  enum class Kind : std::uint8_t { number, string, boolean };

  Kind kind = Kind::number;
  lua_Number number = 0;
  bool is_float = false;
  lua_Integer integer = 0;  // tells apart integers that round to the same float; also a boolean's value
  std::string_view text;

  bool operator<(const OrderedKey& other) const {
    return std::tie(kind, number, is_float, integer, text) <
           std::tie(other.kind, other.number, other.is_float, other.integer, other.text);
  }
};

std::optional<OrderedKey> ordered_key_at(lua_State* lua, int index) {
  switch (lua_type(lua, index)) {
    case LUA_TSTRING: return OrderedKey{.kind = OrderedKey::Kind::string, .text = view_at(lua, index)};
    case LUA_TBOOLEAN:
      return OrderedKey{.kind = OrderedKey::Kind::boolean, .integer = lua_toboolean(lua, index)};
    case LUA_TNUMBER: {
      int whole = 0;
      const lua_Integer integer = lua_tointegerx(lua, index, &whole);
      return OrderedKey{.number = lua_tonumber(lua, index), .is_float = whole == 0, .integer = integer};
    }
    default: return std::nullopt;
  }
}

void push_ordered_key(lua_State* lua, const OrderedKey& key) {
  if (key.kind == OrderedKey::Kind::string) return push_text(lua, key.text);
  if (key.kind == OrderedKey::Kind::boolean) return lua_pushboolean(lua, static_cast<int>(key.integer));
  return key.is_float ? lua_pushnumber(lua, key.number) : lua_pushinteger(lua, key.integer);
}

[[noreturn]] void refuse_unordered_keys(lua_State* lua) {
  raise_error(lua,
              "cannot iterate over a table that has tables, functions or objects as keys, because their "
              "order would differ between runs; use names or numbers as keys");
}

std::int64_t sorting_cost(lua_Integer count) {
  const auto size = static_cast<std::uint64_t>(std::clamp<lua_Integer>(count, 0, INT64_MAX / 1024));
  return static_cast<std::int64_t>(size * (10 + 4 * std::bit_width(size)));
}

// Its upvalues are the table, its keys when the loop began, and how many of them are done.
int next_listed_pair(lua_State* lua) {
  for (lua_Integer done = lua_tointeger(lua, lua_upvalueindex(3));
       lua_rawgeti(lua, lua_upvalueindex(2), ++done) != LUA_TNIL; lua_pop(lua, 2)) {
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNIL) continue;
    lua_pushinteger(lua, done);
    lua_replace(lua, lua_upvalueindex(3));
    return 2;
  }
  return 1;
}

}  // namespace

lua_Integer push_ordered_keys(lua_State* lua, int table) {
  table = lua_absindex(lua, table);
  std::vector<OrderedKey> keys;
  for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
    lua_pop(lua, 1);
    const auto key = ordered_key_at(lua, -1);
    if (!key) return -1;
    keys.push_back(*key);
  }
  std::sort(keys.begin(), keys.end());
  lua_createtable(lua, static_cast<int>(keys.size()), 0);
  lua_Integer count = 0;
  for (const OrderedKey& key : keys) {
    push_ordered_key(lua, key);
    lua_rawseti(lua, -2, ++count);
  }
  return count;
}

int ordered_pairs(lua_State* lua) {
  if (!lua_isnone(lua, 1) && luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 3);
    return 3;
  }
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 1);
  const lua_Integer count = push_ordered_keys(lua, 1);
  if (count < 0) refuse_unordered_keys(lua);
  Sandbox::of(lua).charge(lua, sorting_cost(count));
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, next_listed_pair, 3);
  return 1;
}

int ordered_next(lua_State* lua) {
  constexpr std::int64_t cost_per_key = 8;
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  const std::optional<OrderedKey> after = ordered_key_at(lua, 2);
  if (!after && !lua_isnil(lua, 2)) refuse_unordered_keys(lua);
  std::optional<OrderedKey> least;
  std::int64_t cost = 0;
  for (lua_pushnil(lua); lua_next(lua, 1) != 0; cost += cost_per_key) {
    lua_pop(lua, 1);
    const auto key = ordered_key_at(lua, -1);
    if (!key) refuse_unordered_keys(lua);
    if ((!after || *after < *key) && (!least || *key < *least)) least = key;
  }
  Sandbox::of(lua).charge(lua, cost);
  if (!least) {
    lua_pushnil(lua);
    return 1;
  }
  push_ordered_key(lua, *least);
  lua_pushvalue(lua, -1);
  lua_rawget(lua, 1);
  return 2;
}

int stable_sort(lua_State* lua) {
  constexpr int list = 1, comparison = 2, copy = 3;
  luaL_checktype(lua, list, LUA_TTABLE);
  if (!lua_isnoneornil(lua, comparison)) luaL_checktype(lua, comparison, LUA_TFUNCTION);
  lua_settop(lua, comparison);
  const lua_Integer count = std::max<lua_Integer>(luaL_len(lua, list), 0);
  Sandbox::of(lua).charge(lua, sorting_cost(count));
  luaL_argcheck(lua, count < INT_MAX, list, "list too long");
  lua_createtable(lua, static_cast<int>(count), 0);
  for (lua_Integer i = 1; i <= count; ++i) {
    lua_geti(lua, list, i);
    lua_rawseti(lua, copy, i);
  }

  const bool custom = !lua_isnil(lua, comparison);
  const auto before = [&](lua_Integer a, lua_Integer b) {
    lua_settop(lua, copy);
    lua_pushvalue(lua, comparison);
    lua_rawgeti(lua, copy, a);
    lua_rawgeti(lua, copy, b);
    if (!custom) return lua_compare(lua, -2, -1, LUA_OPLT) != 0;
    lua_call(lua, 2, 1);
    return lua_toboolean(lua, -1) != 0;
  };
  // Merged by hand: the standard algorithms may leave their range if the comparison contradicts itself.
  const auto size = static_cast<std::size_t>(count);
  std::vector<lua_Integer> order(size), merged(size);
  std::iota(order.begin(), order.end(), 1);
  for (std::size_t width = 1; width < size; width *= 2, order.swap(merged)) {
    for (std::size_t start = 0; start < size; start += 2 * width) {
      const std::size_t middle = std::min(start + width, size), end = std::min(middle + width, size);
      for (std::size_t left = start, right = middle, to = start; to < end; ++to) {
        const bool take_right = left == middle || (right < end && before(order[right], order[left]));
        merged[to] = order[take_right ? right++ : left++];
      }
    }
  }
  lua_Integer place = 0;
  for (const lua_Integer from : order) {
    lua_rawgeti(lua, copy, from);
    lua_seti(lua, list, ++place);
  }
  return 0;
}

}  // namespace levelsim::script
