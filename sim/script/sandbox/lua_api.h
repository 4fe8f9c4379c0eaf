#pragma once

#include <exception>
#include <lua.hpp>
#include <memory>
#include <string>
#include <string_view>

namespace levelsim::script {

using OwnedState = std::unique_ptr<lua_State, decltype(&lua_close)>;

// With no library and no limit, so not for running scripts.
inline OwnedState new_plain_state() {
  OwnedState lua(luaL_newstate(), lua_close);
  if (!lua) throw std::bad_alloc();
  return lua;
}

// The value at `index` must be a string or a number. The view lasts as long as Lua holds it.
inline std::string_view view_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = lua_tolstring(lua, index, &size);
  return {text, size};
}

inline void push_text(lua_State* lua, std::string_view text) {
  lua_pushlstring(lua, text.data(), text.size());
}

[[noreturn]] inline void raise_top(lua_State* lua) {
  lua_error(lua);
  std::terminate();  // lua_error is not declared as never returning
}

// Of the Lua function on top of the stack.
inline std::string bytecode_of_top(lua_State* lua) {
  const auto append = [](lua_State* /*lua*/, const void* bytes, std::size_t size, void* bytecode) {
    static_cast<std::string*>(bytecode)->append(static_cast<const char*>(bytes), size);
    return 0;
  };
  std::string bytecode;
  lua_dump(lua, append, &bytecode, 0);
  return bytecode;
}

inline void push_bytecode(lua_State* lua, std::string_view bytecode, const std::string& name) {
  if (luaL_loadbufferx(lua, bytecode.data(), bytecode.size(), name.c_str(), "b") != LUA_OK) raise_top(lua);
}

// The registry's key for the latest message of `raise_error`.
inline constexpr const char* last_misuse_key = "last misuse";

// Raises an ordinary Lua error for a misuse of our interface, at the line that called the running host
// function.
[[noreturn]] inline void raise_error(lua_State* lua, std::string_view message) {
  luaL_where(lua, 1);
  push_text(lua, message);
  lua_concat(lua, 2);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, LUA_REGISTRYINDEX, last_misuse_key);
  raise_top(lua);
}

}  // namespace levelsim::script
