#include "sim/script/value.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/base/text.h"
#include "sim/base/unit_text.h"
#include "sim/script/sandbox/library.h"
#include "sim/script/sandbox/sandbox.h"

namespace levelsim::script {
namespace {

constexpr std::size_t longest_script_name = 200;

// The parsers of amounts want a place for their errors, which only our caller knows.
template <class Parse>
auto parse_amount(Parse parse, std::string_view text, std::string_view key) {
  try {
    return parse(text, Location{}, key);
  } catch (const InputError& error) {
    throw BadValue(std::string(error.what()).substr(std::string_view(": ").size()), key);
  }
}

std::string shown_value(lua_State* lua, int index) {
  switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return "nil";
    case LUA_TBOOLEAN: return lua_toboolean(lua, index) != 0 ? "true" : "false";
    case LUA_TNUMBER: return fmt::format("{}", lua_tonumber(lua, index));
    case LUA_TSTRING: return fmt::format("\"{}\"", view_at(lua, index).substr(0, longest_script_name));
    case LUA_TUSERDATA: return "an object";
    default: return fmt::format("a {}", luaL_typename(lua, index));
  }
}

}  // namespace

void fail_unknown(std::string_view noun, std::string_view name, Value::Names known) {
  name = name.substr(0, longest_script_name);
  throw BadValue(fmt::format("unknown {} '{}'{}", noun, name, suggestion(name, known)), name);
}

void Value::fail(std::string_view problem) const {
  throw BadValue(fmt::format("'{}' {}", key_, problem), key_);
}

void Value::fail_expecting(std::string_view expected) const {
  fail(is_given() ? fmt::format("must be {}, not {}", expected, shown_value(lua_, index_))
                  : fmt::format("is missing; it must be {}", expected));
}

bool Value::boolean() const {
  if (type() != LUA_TBOOLEAN) fail_expecting("true or false");
  return is_true();
}

std::int64_t Value::integer(std::int64_t low, std::int64_t high) const {
  int whole = 0;
  const lua_Integer value = type() == LUA_TNUMBER ? lua_tointegerx(lua_, index_, &whole) : 0;
  if (whole != 0 && value >= low && value <= high) return value;
  if (high != INT64_MAX) fail_expecting(fmt::format("a whole number from {} to {}", low, high));
  fail_expecting(low == INT64_MIN ? "a whole number" : fmt::format("a whole number of at least {}", low));
}

double Value::number(double low, double high) const {
  const double value = lua_tonumber(lua_, index_);
  if (type() == LUA_TNUMBER && value >= low && value <= high) return value;
  fail_expecting(fmt::format("a number from {} to {}", low, high));
}

std::string_view Value::text() const {
  if (type() != LUA_TSTRING) fail_expecting("a string");
  return view_at(lua_, index_);
}

std::string_view Value::name() const {
  const std::string_view name = text();
  const bool has_control =
      std::any_of(name.begin(), name.end(), [](char c) { return static_cast<unsigned char>(c) < ' '; });
  if (name.empty() || name.size() > longest_script_name || has_control) {
    fail(fmt::format("must be one line of 1 to {} bytes", longest_script_name));
  }
  return name;
}

Duration Value::duration() const {
  if (type() != LUA_TSTRING) fail_expecting("a duration with its unit, as \"300ms\"");
  return parse_amount(parse_duration, text(), key_);
}

Bytes Value::bytes() const {
  if (type() != LUA_TSTRING) fail_expecting("a size with its unit, as \"64MB\"");
  return parse_amount(parse_bytes, text(), key_);
}

const Value& Value::function() const {
  if (type() != LUA_TFUNCTION) fail_expecting("a function");
  return *this;
}

std::size_t Value::one_of(Names known, std::string_view noun) const {
  const auto found = std::find(known.begin(), known.end(), text());
  if (found == known.end()) fail_unknown(noun, text(), known);
  return static_cast<std::size_t>(found - known.begin());
}

const Value& Value::with_keys(Names known, std::string_view noun) const {
  each_field([&](const Value& key, const Value& /*value*/) { key.one_of(known, noun); });
  return *this;
}

void Value::make_room() const { luaL_checkstack(lua_, LUA_MINSTACK, nullptr); }

Value Value::operator[](std::string_view key) const {
  make_room();
  if (type() == LUA_TTABLE) {
    push_text(lua_, key);
    lua_rawget(lua_, index_);
  } else {
    lua_pushnil(lua_);
  }
  return {lua_, -1, key};
}

Value Value::item(lua_Integer place) const {
  make_room();
  lua_rawgeti(lua_, index_, place);
  return {lua_, -1, key_};
}

// Lua's own length of a table with holes differs between runs, so the keys are counted.
lua_Integer Value::length() const {
  if (type() != LUA_TTABLE) fail_expecting("a list");
  make_room();
  lua_Integer count = 0, last = 0;
  for (lua_pushnil(lua_); lua_next(lua_, index_) != 0; lua_pop(lua_, 1), ++count) {
    const bool is_place = lua_isinteger(lua_, -2) != 0 && lua_tointeger(lua_, -2) > 0;
    last = std::max(last, is_place ? lua_tointeger(lua_, -2) : LUA_MAXINTEGER);
  }
  Sandbox::of(lua_).spend(3 * count);
  if (last != count) fail("must be a plain list, with no nil in it and no other keys");
  return count;
}

void Value::each_item(const std::function<void(const Value&)>& visit) const {
  if (!is_given()) return;
  if (type() == LUA_TSTRING) return visit(*this);
  const int top = lua_gettop(lua_);
  for (lua_Integer place = 1, count = length(); place <= count; ++place) {
    visit(item(place));
    lua_settop(lua_, top);
  }
}

void Value::each_field(const std::function<void(const Value&, const Value&)>& visit) const {
  if (!is_given()) return;
  if (type() != LUA_TTABLE) fail_expecting("a table");
  make_room();
  const lua_Integer count = push_ordered_keys(lua_, index_);
  const Value keys(lua_, -1, key_);
  if (count < 0) fail("must have only names as keys");
  for (lua_Integer place = 1; place <= count; ++place) {
    const Value key = keys.item(place);
    if (key.type() != LUA_TSTRING) fail("must have only names as keys, as in { name = value }");
    visit(key, (*this)[key.text()]);
    lua_settop(lua_, keys.index());
  }
  lua_pop(lua_, 1);
}

}  // namespace levelsim::script
