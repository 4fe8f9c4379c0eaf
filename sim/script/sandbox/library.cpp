#include "sim/script/sandbox/library.h"

#include <fmt/format.h>

#include <limits>
#include <numbers>
#include <vector>

#include "sim/script/sandbox/sandbox.h"

namespace levelsim::script {
namespace {

struct LibraryFunction {
  const char* name;
  CallCost cost = nullptr;          // beyond that of any call
  lua_CFunction body = nullptr;     // null for Lua's own
  lua_CFunction prepare = nullptr;  // checks or changes the arguments first
  bool matches_pattern = false;
};

struct LibraryTable {
  const char* name;
  std::vector<LibraryFunction> functions;
};

std::vector<LibraryTable> allowed_functions() {
  return {
      {LUA_GNAME,
       {{"assert"},
        {"error"},
        {"getmetatable"},
        {"ipairs"},
        {"rawequal"},
        {"rawget"},
        {"rawlen"},
        {"rawset"},
        {"select"},
        {"type"},
        {"tonumber", cost_of_strings},
        {"setmetatable", nullptr, nullptr, refuse_collector_hooks},
        {"next", nullptr, ordered_next},
        {"pairs", nullptr, ordered_pairs},
        {"pcall", nullptr, limited_pcall},
        {"xpcall", nullptr, limited_xpcall},
        {"print", cost_of_printing, print_to_stderr},
        {"require", cost_of_requiring, require_module},
        {"tostring", cost_of_formatting, stable_tostring}}},
      {LUA_STRLIBNAME,
       {{"byte"},
        {"char"},
        {"len"},
        {"sub"},
        {"lower", cost_of_strings},
        {"upper", cost_of_strings},
        {"reverse", cost_of_strings},
        {"pack", cost_of_strings},
        {"packsize", cost_of_strings},
        {"unpack", cost_of_first_string},
        {"rep", cost_of_rep},
        {.name = "find", .cost = cost_of_strings, .matches_pattern = true},
        {.name = "match", .cost = cost_of_strings, .matches_pattern = true},
        {.name = "gmatch", .cost = cost_of_strings, .matches_pattern = true},
        {.name = "gsub", .cost = cost_of_strings, .matches_pattern = true},
        {"format", cost_of_formatting, nullptr, hide_addresses}}},
      {LUA_TABLIBNAME,
       {{"pack"},
        {"unpack", cost_of_unpack},
        {"concat", cost_of_concat},
        {"insert", cost_of_insert},
        {"remove", cost_of_remove},
        {"move", cost_of_move},
        {"sort", nullptr, stable_sort}}},
      {LUA_MATHLIBNAME, {{"abs"},       {"acos"},
                         {"asin"},      {"atan"},
                         {"ceil"},      {"cos"},
                         {"deg"},       {"exp"},
                         {"floor"},     {"fmod"},
                         {"log"},       {"max"},
                         {"min"},       {"modf"},
                         {"rad"},       {"sin"},
                         {"sqrt"},      {"tan"},
                         {"tointeger"}, {"type"},
                         {"ult"},       {"random", nullptr, recorded_random}}},
      {LUA_UTF8LIBNAME,
       {{"char"}, {"codepoint"}, {"codes"}, {"len", cost_of_strings}, {"offset", cost_of_strings}}},
  };
}

// Lua's own functions are plain C functions, so those of one state serve every other.
std::vector<LibraryTable> resolved_functions() {
  std::vector<LibraryTable> tables = allowed_functions();
  const OwnedState donor = new_plain_state();
  luaL_openlibs(donor.get());
  for (LibraryTable& table : tables) {
    lua_getglobal(donor.get(), table.name);
    for (LibraryFunction& function : table.functions) {
      lua_getfield(donor.get(), -1, function.name);
      if (function.body == nullptr) function.body = lua_tocfunction(donor.get(), -1);
      lua_pop(donor.get(), 1);
    }
  }
  return tables;
}

// The metamethods that make "1" + 1 work.
std::vector<luaL_Reg> string_arithmetic() {
  const OwnedState donor = new_plain_state();
  luaopen_string(donor.get());
  lua_pushliteral(donor.get(), "");
  std::vector<luaL_Reg> functions;
  for (const char* name : {"__add", "__sub", "__mul", "__mod", "__pow", "__div", "__idiv", "__unm"}) {
    luaL_getmetafield(donor.get(), -1, name);
    functions.push_back({name, lua_tocfunction(donor.get(), -1)});
    lua_pop(donor.get(), 1);
  }
  functions.push_back({nullptr, nullptr});
  return functions;
}

int call_wrapped_iterator(lua_State* lua) {
  lua_settop(lua, 0);
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_call(lua, 0, LUA_MULTRET);
  return lua_gettop(lua);
}

int next_match(lua_State* lua) { return Sandbox::of(lua).call_with_time_limit(lua, call_wrapped_iterator); }

// gmatch does its matching later, in the iterator that it returns.
int call_pattern_function(lua_State* lua, lua_CFunction function) {
  const int results = Sandbox::of(lua).call_with_time_limit(lua, function);
  if (lua_iscfunction(lua, -1) != 0) lua_pushcclosure(lua, next_match, 1);
  return results;
}

int call_library_function(lua_State* lua) {
  constexpr std::int64_t any_call = 6;
  const auto& function = *static_cast<const LibraryFunction*>(lua_touserdata(lua, lua_upvalueindex(1)));
  Sandbox& sandbox = Sandbox::of(lua);
  sandbox.charge(lua, any_call + lua_gettop(lua));
  if (function.cost != nullptr) sandbox.charge(lua, function.cost(lua));
  if (function.prepare != nullptr) function.prepare(lua);
  const int results =
      function.matches_pattern ? call_pattern_function(lua, function.body) : function.body(lua);
  sandbox.charge(lua, results);
  return results;
}

void set_integer(lua_State* lua, const char* name, lua_Integer value) {
  lua_pushinteger(lua, value);
  lua_setfield(lua, -2, name);
}

void set_number(lua_State* lua, const char* name, lua_Number value) {
  lua_pushnumber(lua, value);
  lua_setfield(lua, -2, name);
}

void add_constants(lua_State* lua) {
  using std::string_view_literals::operator""sv;
  lua_pushliteral(lua, LUA_VERSION);
  lua_setglobal(lua, "_VERSION");
  lua_getglobal(lua, LUA_MATHLIBNAME);
  set_number(lua, "pi", std::numbers::pi);
  set_number(lua, "huge", std::numeric_limits<lua_Number>::infinity());
  set_integer(lua, "maxinteger", LUA_MAXINTEGER);
  set_integer(lua, "mininteger", LUA_MININTEGER);
  lua_getglobal(lua, LUA_UTF8LIBNAME);
  push_text(lua, "[\0-\x7F\xC2-\xFD][\x80-\xBF]*"sv);
  lua_setfield(lua, -2, "charpattern");
  lua_pop(lua, 2);
}

// Methods of strings are the charged functions too.
void lock_string_methods(lua_State* lua) {
  static const std::vector<luaL_Reg> arithmetic = string_arithmetic();
  lua_pushliteral(lua, "");
  lua_createtable(lua, 0, static_cast<int>(arithmetic.size()) + 1);
  luaL_setfuncs(lua, arithmetic.data(), 0);
  lua_getglobal(lua, LUA_STRLIBNAME);
  lua_setfield(lua, -2, "__index");
  lua_pushboolean(lua, 0);
  lua_setfield(lua, -2, "__metatable");
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
}

}  // namespace

void open_library(lua_State* lua) {
  constexpr int constants = 4;
  static std::vector<LibraryTable> tables = resolved_functions();
  for (LibraryTable& table : tables) {
    if (&table == &tables.front()) {
      lua_pushglobaltable(lua);
    } else {
      lua_createtable(lua, 0, static_cast<int>(table.functions.size()) + constants);
    }
    for (LibraryFunction& function : table.functions) {
      lua_pushlightuserdata(lua, &function);
      lua_pushcclosure(lua, call_library_function, 1);
      lua_setfield(lua, -2, function.name);
    }
    lua_setglobal(lua, table.name);
  }
  add_constants(lua);
  lock_string_methods(lua);
}

// The bytecode is our own: scripts reach no loader, and files are compiled as text only.
void push_chunk(lua_State* lua, const Program::Chunk& chunk) {
  if (const BranchWatch::Observer* observer = Sandbox::of(lua).branch_observer()) {
    if (!chunk.probed)
      chunk.probed = std::make_shared<ProbedCode>(compile_with_probes(chunk.text, chunk.name));
    if (!chunk.probed->bytecode.empty()) return push_probed(lua, *chunk.probed, chunk.name, *observer);
  }
  push_bytecode(lua, chunk.bytecode, chunk.name);
}

std::string removed_name_hint(std::string_view message) {
  constexpr std::pair<std::string_view, std::string_view> removed[] = {
      {"global 'os'", "; the time is sim:now()"},
      {"global 'io'", "; print writes to standard error"},
      {"global 'coroutine'", "; sim:spawn runs a function beside its caller"},
      {"global 'load'", "; require loads a module"},
      {"global 'loadfile'", "; require loads a module"},
      {"global 'dofile'", "; require loads a module"},
      {"global 'package'", ""},
      {"global 'debug'", ""},
      {"global 'collectgarbage'", ""},
      {"field 'dump'", ""},
      {"field 'randomseed'", "; --seed sets the seed"},
  };
  for (const auto& [name, advice] : removed) {
    if (message.ends_with(fmt::format("a nil value ({})", name))) {
      return fmt::format(": scenarios do not have it{}", advice);
    }
  }
  return "";
}

}  // namespace levelsim::script
