#include "tests/sim/script/sandbox/sandboxed.h"

namespace levelsim::script {
namespace {

TEST_F(Sandboxed, EveryErrorHasAFileAndALine) {
  for (const auto& [text, expected] : std::initializer_list<ScriptCase>{
           {"\nerror('oops')", "s.lua:2: oops"},
           {"\nerror('x', 0)", "s.lua:2: x"},
           {"\nerror(7)", "s.lua:2: 7"},
           {"\nerror({})", "s.lua:2: an error was raised with a table value in place of a message"},
           {"\nerror()", "s.lua:2: an error was raised with a nil value in place of a message"},
           {"\nerror(setmetatable({}, {__tostring = function() return 'told' end}))", "s.lua:2: told"},
           {"error(setmetatable({}, {__tostring = function(e) error(e) end}))",
            "s.lua:1: an error was raised"},
           {"local function f() error('caller', 2) end\nf()", "s.lua:2: caller"},
           {"local _, e = pcall(function() error('first') end)\nerror(e)", "s.lua:1: first"},
           {"\nerror('not enough memory', 0)", "s.lua:2: not enough memory"},
           {"\nlocal x = = 1", "s.lua:2: unexpected symbol near '='"},
           {"#!/usr/bin/env levelsim\nassert(false)", "s.lua:2: assertion failed!"},
           {"\nos.exit(0)", "s.lua:2: attempt to index a nil value (global 'os'): scenarios do not have it"},
           {"\x1bLua", "s.lua:1: "},
       }) {
    EXPECT_THAT(outcome(text), testing::StartsWith(expected)) << text;
  }
}

TEST_F(Sandboxed, AnObscureSyntaxErrorIsExplained) {
  EXPECT_THAT(outcome("return \u201Cw\u201D"), testing::HasSubstr("look for a curly quote"));
  EXPECT_THAT(outcome(R"(return "worlds\cave.yaml")"), testing::HasSubstr("in a path, write /"));
  EXPECT_THAT(outcome("return " + std::string(300, '{')), testing::HasSubstr("is nested"));
}

TEST_F(Sandboxed, ALongFileNameIsGivenInFull) {
  const std::string name = std::string(90, 'n') + ".lua";
  Program program(folder.write(name, "\nerror('oops')").string());
  EXPECT_EQ(complaint_of(folder, [&] { Sandbox(program, limits).run_file(); }), name + ":2: oops");
}

TEST_F(Sandboxed, TheHostIsOutOfReach) {
  EXPECT_EQ(outcome("return io or os or package or debug or coroutine or load or loadfile or dofile or warn "
                    "or string.dump or ('').dump or getmetatable('')"),
            "false");
}

TEST_F(Sandboxed, ADestructorRunsAcrossALuaError) {
  static int destroyed;
  destroyed = 0;
  prepare = [](Sandbox& sandbox) {
    lua_register(sandbox.host(), "host", [](lua_State* lua) -> int {
      const std::shared_ptr<int> watched(&destroyed, [](int* count) { ++*count; });
      raise_error(lua, "no");
    });
  };
  EXPECT_EQ(outcome("return pcall(host)"), "false");
  EXPECT_EQ(destroyed, 1);
}

TEST_F(Sandboxed, AHostExceptionIsNotSwallowed) {
  struct Unusual {};
  prepare = [](Sandbox& sandbox) { sandbox.random = [](auto, auto) -> std::int64_t { throw Unusual(); }; };
  EXPECT_THROW(outcome("pcall(math.random) return 'went on'"), Unusual);
}

TEST_F(Sandboxed, ModulesLoadOnceFromTheScriptsFolder) {
  folder.write("lib/doors.lua", "loads = (loads or 0) + 1 return {}");
  folder.write("broken.lua", "\n\nerror({})");
  folder.write("loop.lua", "require 'loop'");
  for (const auto& [text, expected] : std::initializer_list<ScriptCase>{
           {"return require 'lib.doors' == require 'lib/doors' and loads", "1"},
           {"require 'broken'", "broken.lua:3: an error was raised"},
           {"require 'loop'", "loop.lua:1: module 'loop' is required again"},
           {"require 'absent'", "s.lua:1: no module 'absent': there is no file absent.lua"},
           {"require '../s'", "s.lua:1: bad module name"},
           {"require '/s'", "s.lua:1: bad module name"},
       }) {
    EXPECT_THAT(outcome(text), testing::StartsWith(expected)) << text;
  }
}

TEST_F(Sandboxed, EveryModuleIsKnownBeforeTheFirstRun) {
  folder.write("named.lua", "");
  folder.write("computed.lua", "");
  Program program(folder.write("s.lua", "require('named')\nrequire('com' .. 'puted')").string());
  program.seal();
  EXPECT_EQ(program.chunks().size(), 2);
  EXPECT_THAT(complaint_of(folder, [&] { Sandbox(program, limits).run_file(); }),
              testing::StartsWith("s.lua:2: module 'computed' is first named during a run"));
}

}  // namespace
}  // namespace levelsim::script
