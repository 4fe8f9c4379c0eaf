#include "sim/script/sandbox/library.h"

#include <fmt/format.h>

#include <cmath>
#include <cstdio>

#include "sim/script/sandbox/sandbox.h"

namespace levelsim::script {
namespace {

// Under a protected call's function lie a slot for xpcall's handler and the `true` of success.
constexpr int handler_slot = 1, success_slot = 2;

int finish_protected_call(lua_State* lua, int status, lua_KContext /*context*/) {
  constexpr std::int64_t cost_of_catching = 1000;
  if (status == LUA_OK || status == LUA_YIELD) return lua_gettop(lua) - handler_slot;
  Sandbox& sandbox = Sandbox::of(lua);
  sandbox.check_caught(lua, status);
  sandbox.charge(lua, cost_of_catching);
  // Lua would run the handler before unwinding, where no hook can stop it.
  if (!lua_isnil(lua, handler_slot)) {
    lua_pushvalue(lua, handler_slot);
    lua_insert(lua, -2);
    sandbox.check_caught(lua, lua_pcall(lua, 1, 1, 0));
  }
  lua_pushboolean(lua, 0);
  lua_insert(lua, -2);
  return 2;
}

int protected_call(lua_State* lua) {
  lua_pushboolean(lua, 1);
  lua_insert(lua, success_slot);
  const int arguments = lua_gettop(lua) - success_slot - 1;
  return finish_protected_call(lua, lua_pcallk(lua, arguments, LUA_MULTRET, 0, 0, finish_protected_call), 0);
}

// Numbers objects in the order in which they are first shown.
lua_Integer serial_number(lua_State* lua, int index) {
  if (luaL_getsubtable(lua, LUA_REGISTRYINDEX, "serials") == 0) {
    lua_pushliteral(lua, "k");
    lua_setfield(lua, -2, "__mode");
    lua_pushvalue(lua, -1);
    lua_setmetatable(lua, -2);
  }
  lua_pushvalue(lua, index);
  lua_rawget(lua, -2);
  lua_Integer serial = lua_tointeger(lua, -1);
  if (serial == 0) {
    lua_getfield(lua, -2, "count");
    serial = lua_tointeger(lua, -1) + 1;
    lua_pop(lua, 1);
    lua_pushinteger(lua, serial);
    lua_setfield(lua, -3, "count");
    lua_pushvalue(lua, index);
    lua_pushinteger(lua, serial);
    lua_rawset(lua, -4);
  }
  lua_pop(lua, 2);
  return serial;
}

// The sign of a NaN depends on the processor.
void drop_sign_of_nan(lua_State* lua, int index) {
  if (lua_type(lua, index) != LUA_TNUMBER || !std::isnan(lua_tonumber(lua, index))) return;
  lua_pushnumber(lua, std::abs(lua_tonumber(lua, index)));
  lua_replace(lua, index);
}

void replace_with_text(lua_State* lua, int index) {
  const int top = lua_gettop(lua);
  drop_sign_of_nan(lua, index);
  const bool has_address = lua_type(lua, index) >= LUA_TTABLE;
  if (has_address && luaL_getmetafield(lua, index, "__tostring") == LUA_TNIL) {
    const bool named = luaL_getmetafield(lua, index, "__name") == LUA_TSTRING;
    const char* kind = named ? lua_tostring(lua, -1) : luaL_typename(lua, index);
    lua_pushfstring(lua, "%s: #%I", kind, serial_number(lua, index));
  } else {
    luaL_tolstring(lua, index, nullptr);
  }
  lua_replace(lua, index);
  lua_settop(lua, top);
}

}  // namespace

int limited_pcall(lua_State* lua) {
  luaL_checkany(lua, 1);
  lua_pushnil(lua);
  lua_insert(lua, handler_slot);
  return protected_call(lua);
}

int limited_xpcall(lua_State* lua) {
  luaL_checktype(lua, 2, LUA_TFUNCTION);
  lua_pushvalue(lua, 2);
  lua_remove(lua, 2);
  lua_insert(lua, handler_slot);
  return protected_call(lua);
}

std::string printed_line(lua_State* lua, int first) {
  std::string line;
  for (int i = first; i <= lua_gettop(lua); ++i) {
    replace_with_text(lua, i);
    line.append(i > first ? "\t" : "").append(view_at(lua, i));
  }
  return line;
}

int print_to_stderr(lua_State* lua) {
  std::string line = printed_line(lua, 1);
  if (Sandbox& sandbox = Sandbox::of(lua); sandbox.on_print) {
    sandbox.guard(lua, [&] {
      sandbox.on_print(lua, line);
      return 0;
    });
  }
  line += '\n';
  // One write, so that lines of several workers do not mix.
  static_cast<void>(std::fwrite(line.data(), 1, line.size(), stderr));
  return 0;
}

int recorded_random(lua_State* lua) {
  constexpr std::int64_t fractions = std::int64_t{1} << 53, cost_of_choice = 50;
  Sandbox& sandbox = Sandbox::of(lua);
  const int arguments = lua_gettop(lua);
  if (arguments > 2) raise_error(lua, "math.random takes at most two arguments");
  const lua_Integer low = arguments == 2 ? luaL_checkinteger(lua, 1) : arguments;
  const lua_Integer high = arguments > 0 ? luaL_checkinteger(lua, arguments) : fractions - 1;
  luaL_argcheck(lua, low <= high, arguments, "interval is empty");
  luaL_argcheck(lua, low >= 0 || high <= LUA_MAXINTEGER + low, arguments, "interval is too large");
  if (!sandbox.random)
    raise_error(lua, "math.random works only inside 'run', where its answers are recorded");
  sandbox.charge(lua, cost_of_choice);
  return sandbox.guard(lua, [&] {
    const std::int64_t answer = sandbox.random(low, high);
    if (arguments > 0) {
      lua_pushinteger(lua, answer);
    } else {
      lua_pushnumber(lua, static_cast<lua_Number>(answer) / static_cast<lua_Number>(fractions));
    }
    return 1;
  });
}

int require_module(lua_State* lua) {
  constexpr int modules = 2;
  luaL_checkstring(lua, 1);
  lua_settop(lua, 1);
  Sandbox& sandbox = Sandbox::of(lua);
  return sandbox.guard(lua, [&] {
    const Program::Chunk& chunk = sandbox.program().module(view_at(lua, 1), sandbox.where(lua));
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, "modules");
    const int known = lua_rawgetp(lua, modules, &chunk);
    if (known == LUA_TLIGHTUSERDATA) {
      raise_error(lua, fmt::format("module '{}' is required again before it has loaded", view_at(lua, 1)));
    }
    if (known != LUA_TNIL) return 1;
    lua_pushlightuserdata(lua, nullptr);
    lua_rawsetp(lua, modules, &chunk);
    push_chunk(lua, chunk);
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 1);
    if (lua_isnil(lua, -1)) lua_pushboolean(lua, 1);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, modules, &chunk);
    return 1;
  });
}

int stable_tostring(lua_State* lua) {
  luaL_checkany(lua, 1);
  lua_settop(lua, 1);
  replace_with_text(lua, 1);
  return 1;
}

int refuse_collector_hooks(lua_State* lua) {
  if (!lua_istable(lua, 2)) return 0;
  for (const char* name : {"__gc", "__mode"}) {
    lua_pushstring(lua, name);
    if (lua_rawget(lua, 2) != LUA_TNIL) {
      raise_error(
          lua, fmt::format("a metatable may not have {}: the collector's timing differs between runs", name));
    }
    lua_pop(lua, 1);
  }
  return 0;
}

int hide_addresses(lua_State* lua) {
  luaL_checkstring(lua, 1);
  const std::string_view format = view_at(lua, 1);
  int argument = 1;
  for (std::size_t at = format.find('%'); at != std::string_view::npos; at = format.find('%', at + 1)) {
    at = format.find_first_not_of("-+ #.0123456789", at + 1);
    if (at == std::string_view::npos) break;
    if (format[at] == '%') continue;
    if (format[at] == 'p')
      raise_error(lua, "'%p' would show an address, which differs between runs; use '%s'");
    if (++argument > lua_gettop(lua)) break;
    drop_sign_of_nan(lua, argument);
    if (format[at] == 's') replace_with_text(lua, argument);
  }
  return 0;
}

}  // namespace levelsim::script
