#include "sim/script/value.h"

#include <fmt/format.h>

#include "sim/script/sandbox/library.h"
#include "sim/script/sandbox/sandbox.h"

namespace levelsim::script {
namespace {

constexpr std::size_t longest_state = 1'000'000;

void append_state(std::string& text, const Value& value, int depth) {
  constexpr int deepest = 32;
  lua_State* lua = value.lua();
  if (text.size() > longest_state) value.fail("is larger than 1 MB as text");
  if (value.type() != LUA_TTABLE) {
    text += value.is_given() ? scalar_text(value) : "nil";
    return;
  }
  if (depth == deepest) value.fail("holds itself, or is nested too deeply");
  const lua_Integer count = push_ordered_keys(lua, value.index());
  if (count < 0) value.fail("may have only strings, numbers and booleans as keys");
  const Value keys(lua, -1, "state");
  text += '{';
  for (lua_Integer place = 1; place <= count; ++place) {
    const Value key = keys.item(place);
    if (place > 1) text += ", ";
    if (lua_isinteger(lua, key.index()) == 0 || key.integer() != place) {
      text += key.type() == LUA_TSTRING ? fmt::format("{} = ", key.text())
                                        : fmt::format("[{}] = ", scalar_text(key));
    }
    lua_rawget(lua, value.index());
    append_state(text, Value(lua, -1, "state"), depth + 1);
    lua_settop(lua, keys.index());
  }
  text += '}';
}

}  // namespace

std::string scalar_text(const Value& value) {
  if (value.type() == LUA_TBOOLEAN) return value.is_true() ? "true" : "false";
  if (value.type() == LUA_TSTRING) {
    if (value.text().size() > longest_state) value.fail("is larger than 1 MB");
    Sandbox::of(value.lua()).spend(static_cast<std::int64_t>(value.text().size()));
    return fmt::format("\"{}\"", value.text());
  }
  if (lua_isinteger(value.lua(), value.index()) != 0) return std::to_string(value.integer());
  const double number = lua_tonumber(value.lua(), value.index());
  if (value.type() != LUA_TNUMBER || !std::isfinite(number))
    value.fail_expecting("a string, a finite number or a boolean");
  const std::string digits = fmt::format("{}", number);
  return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

void push_scalar(lua_State* lua, std::string_view text) {
  if (text == "true" || text == "false") return lua_pushboolean(lua, text == "true" ? 1 : 0);
  if (text.size() >= 2 && text.front() == '"' && text.back() == '"')
    return push_text(lua, text.substr(1, text.size() - 2));
  if (lua_stringtonumber(lua, std::string(text).c_str()) == 0) push_text(lua, text);
}

std::string state_text(const Value& value) {
  std::string text;
  append_state(text, value, 0);
  Sandbox::of(value.lua()).spend(5 * static_cast<std::int64_t>(text.size()));
  return text;
}

std::string log_line(lua_State* lua, int first) {
  const int last = lua_gettop(lua);
  std::string line;
  for (int index = first; index <= last; ++index) {
    std::string text;
    try {
      if (lua_istable(lua, index)) append_state(text, Value(lua, index, "state"), 0);
    } catch (const BadValue&) {
      text.clear();
    }
    lua_settop(lua, last);
    if (text.empty()) {
      lua_pushcfunction(lua, stable_tostring);
      lua_pushvalue(lua, index);
      lua_call(lua, 1, 1);
      text = view_at(lua, -1);
    }
    line.append(index > first ? " " : "").append(text);
  }
  Sandbox::of(lua).spend(static_cast<std::int64_t>(line.size()));
  return line;
}

}  // namespace levelsim::script
