#include "sim/script/sandbox/branches.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "levelsim/hash.h"

namespace levelsim::script {
namespace {

// A probe reads an item of this table. Only the first read misses, which calls `note_branch`.
constexpr std::string_view probe_table = "levelsim_branch_taken";

bool is_word_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

// The length of the [[text]] or [==[text]==] that `rest` starts with, or zero.
std::size_t long_bracket_length(std::string_view rest) {
  const std::size_t second = rest.find_first_not_of('=', 1);
  if (!rest.starts_with('[') || second == std::string_view::npos || rest[second] != '[') return 0;
  const std::string closing = "]" + std::string(second - 1, '=') + "]";
  return std::min(rest.find(closing, second), rest.size()) + closing.size();
}

// The length of the word, comment, string or other character that `rest` starts with.
std::size_t token_length(std::string_view rest) {
  if (is_word_letter(rest.front()))
    return static_cast<std::size_t>(std::ranges::find_if_not(rest, is_word_letter) - rest.begin());
  if (rest.starts_with("--")) {
    const std::size_t bracket = long_bracket_length(rest.substr(2));
    return bracket > 0 ? 2 + bracket : rest.find_first_of("\r\n");
  }
  if (rest.front() != '"' && rest.front() != '\'') return std::max<std::size_t>(long_bracket_length(rest), 1);
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != rest.front()) end += rest[end] == '\\' ? 2 : 1;
  return end + 1;
}

// A probe is always true, so `a and PROBE and b` and `a or not PROBE or b` keep their values.
std::string insert_probes(std::string_view text, int& probes) {
  std::string probed;
  bool in_parameters = false;
  while (!text.empty()) {
    const std::string_view token = text.substr(0, token_length(text));
    text.remove_prefix(token.size());
    probed += token;
    if (token == "function") in_parameters = true;
    if (token == "and") probed += fmt::format(" {}[{}] and ", probe_table, ++probes);
    if (token == "or") probed += fmt::format(" not {}[{}] or ", probe_table, ++probes);
    if (token == "then" || token == "else" || (token == ")" && std::exchange(in_parameters, false)))
      probed += fmt::format(" if {}[{}] then end ", probe_table, ++probes);
  }
  return probed;
}

// The table's __index. Its upvalues are the observer and a hash of the chunk's name.
int note_branch(lua_State* lua) {
  const auto& observer = *static_cast<const BranchWatch::Observer*>(lua_touserdata(lua, lua_upvalueindex(1)));
  const lua_Integer chunk = lua_tointeger(lua, lua_upvalueindex(2)), probe = lua_tointeger(lua, 2);
  observer(hash_with(static_cast<std::uint64_t>(chunk), static_cast<std::uint64_t>(probe)));
  lua_pushboolean(lua, 1);
  lua_rawseti(lua, 1, probe);
  lua_pushboolean(lua, 1);
  return 1;
}

void push_probe_table(lua_State* lua, int probes, std::string_view chunk_name,
                      const BranchWatch::Observer& observer) {
  std::uint64_t chunk = 0;
  for (const char letter : chunk_name) chunk = hash_with(chunk, static_cast<unsigned char>(letter));
  lua_createtable(lua, probes, 0);
  lua_createtable(lua, 0, 1);
  lua_pushlightuserdata(lua, const_cast<BranchWatch::Observer*>(&observer));
  lua_pushinteger(lua, static_cast<lua_Integer>(chunk));
  lua_pushcclosure(lua, note_branch, 2);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
}

}  // namespace

BranchWatch::BranchWatch(const Observer& observer)
    : outer_(std::exchange(current, observer ? &observer : nullptr)) {}

BranchWatch::~BranchWatch() { current = outer_; }

// The chunk becomes the body of a function that has the table as an upvalue, where no script can see it.
ProbedCode compile_with_probes(std::string_view text, const std::string& chunk_name) {
  ProbedCode code;
  const std::string source =
      fmt::format("local {} return function(...) {}\nend", probe_table, insert_probes(text, code.probes));
  const OwnedState lua = new_plain_state();
  if (luaL_loadbufferx(lua.get(), source.data(), source.size(), ("=" + chunk_name).c_str(), "t") == LUA_OK &&
      lua_pcall(lua.get(), 0, 1, 0) == LUA_OK) {
    code.bytecode = bytecode_of_top(lua.get());
  }
  return code;
}

void push_probed(lua_State* lua, const ProbedCode& code, const std::string& chunk_name,
                 const BranchWatch::Observer& observer) {
  push_bytecode(lua, code.bytecode, chunk_name);
  for (int index = 1; const char* name = lua_getupvalue(lua, -1, index); ++index) {
    lua_pop(lua, 1);
    if (name == probe_table) {
      push_probe_table(lua, code.probes, chunk_name, observer);
    } else {
      lua_pushglobaltable(lua);
    }
    lua_setupvalue(lua, -2, index);
  }
}

}  // namespace levelsim::script
