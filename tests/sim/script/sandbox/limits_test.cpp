#include "tests/sim/script/sandbox/sandboxed.h"

namespace levelsim::script {
namespace {

using testing::StartsWith;

TEST_F(Sandboxed, RunawayCodeMeetsTheInstructionLimit) {
  for (const std::string text : {
           "while true do end",
           "while true do pcall(function() while true do end end) end",
           "local function spin() while true do end end while true do xpcall(spin, spin) end",
           "xpcall(error, function() while true do end end)",
           "local _ <close> = setmetatable({}, {__close = function() while true do end end}) while true do "
           "end",
           "pcall(function() local _ <close> = setmetatable({}, {__close = function() while 1 do end end}) "
           "while 1 do end end)",
           "error(setmetatable({}, {__tostring = function() while true do end end}))",
           "local function again() return again() end again()",
           "string.rep('', math.maxinteger)",
           "table.move({}, 1, math.maxinteger - 1, 2)",
           "table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 0)",
           "table.remove(setmetatable({}, {__len = function() return 1 << 60 end}), 1)",
           "table.sort(setmetatable({}, {__len = function() return 1 << 60 end}))",
           "table.concat(setmetatable({}, {__index = table.concat}), '', 1, 1 << 60)",
           "table.unpack({}, 1, 900000)",
           "local s = ('x'):rep(1e5) while true do local _ = s .. 'y' end",
       }) {
    EXPECT_THAT(outcome("\n" + text),
                StartsWith("s.lua:2: the script passed its limit of 300000 instructions"))
        << text;
  }
}

TEST_F(Sandboxed, RunawayPatternsMeetTheClock) {
  for (const std::string text : {
           "return ('a'):rep(40):find(('a*'):rep(20) .. 'b')",
           "return ('a'):rep(40):match(('a-'):rep(20) .. 'b')",
           "return ('a'):rep(40):gsub(('[a-c]?'):rep(40) .. 'b', '')",
           "for _ in ('b' .. ('a'):rep(40)):gmatch(('%a*'):rep(20) .. 'b') do end",
           "return ('a'):rep(40):match('(a)' .. ('.*%1'):rep(15) .. 'b')",
           "return ('('):rep(2e5):find('%b()')",
           "return ('ab'):gsub('.', function() return pcall(string.find, ('a'):rep(40), ('a*'):rep(20) .. "
           "'b') end)",
       }) {
    EXPECT_THAT(outcome("\n" + text), StartsWith("s.lua:2: the script computed for 250 ms without a pause"))
        << text;
  }
}

TEST_F(Sandboxed, SlowInstructionsMeetTheClock) {
  limits = {8'000'000, 16_MB};
  EXPECT_THAT(
      outcome("local a, b = ('x'):rep(1000):rep(1000), ('x'):rep(1000):rep(1000) while a == b do end"),
      StartsWith("s.lua:1: the script computed for 250 ms without a pause"));
}

TEST_F(Sandboxed, GreedyCodeMeetsTheMemoryLimit) {
  limits.instructions = 50'000'000;
  for (const std::string text : {
           "local t = {} while true do t[#t + 1] = {} end",
           "local s = 'x' while true do s = s .. s end",
           "while true do pcall(string.rep, 'x', 1e7) end",
           "local function deeper() return 1 + deeper() end deeper()",
       }) {
    EXPECT_THAT(outcome("\n" + text), StartsWith("s.lua:2: the script passed its memory limit of 2 MB"))
        << text;
  }
}

TEST_F(Sandboxed, GarbageDoesNotCountAsMemory) {
  limits.instructions = 50'000'000;
  EXPECT_EQ(outcome("local s = ('x'):rep(3e5) for i = 1, 100 do local _ = s .. i end return 'done'"), "done");
}

TEST_F(Sandboxed, ShortLivedCoroutinesAreCharged) {
  Program program(folder.write("s.lua", "return function() end").string());
  Sandbox sandbox(program, limits);
  sandbox.run_file();
  const auto run_many = [&] {
    for (int i = 0; i < 3000; ++i) {
      lua_State* thread = sandbox.push_thread(sandbox.host());
      lua_pushvalue(sandbox.host(), 1);
      lua_xmove(sandbox.host(), thread, 1);
      sandbox.resume(thread, 0);
      lua_pop(sandbox.host(), 1);
    }
  };
  EXPECT_THAT(complaint_of(folder, run_many), StartsWith("s.lua:1: the script passed its limit"));
}

TEST_F(Sandboxed, OrdinaryPatternsAreAffordable) {
  for (const auto& [text, expected] : std::initializer_list<ScriptCase>{
           {"return ('  a b  '):match('^%s*(.-)%s*$')", "a b"},
           {"return select(2, ('word '):rep(2000):gsub('%w+', '<%0>'))", "2000"},
           {"local n = 0 for _ in ('k=v,'):rep(1000):gmatch('([^=,]+)=([^,]*)') do n = n + 1 end return n",
            "1000"},
           {"return ('a'):rep(40):find(('a*'):rep(20))", "1"},
           {"return ('f(a(b)) THE'):match('%b()') .. ('THE (x)'):match('%f[%l]%a')", "(a(b))x"},
           {"return ('a]b'):find('[]]', -2)", "2"},
           {"return ('a'):find('a', 9)", "nil"},
           {"return ('a'):find('[a')", "s.lua:1: malformed pattern (missing ']')"},
           {"return ('a'):find('a%')", "s.lua:1: malformed pattern (ends with '%')"},
           {"return ('a'):match('%1')", "s.lua:1: invalid capture index %1"},
           {"return ('a'):rep(300):match(('a?'):rep(300))", "s.lua:1: pattern too complex"},
       }) {
    EXPECT_THAT(outcome(text), StartsWith(expected)) << text;
  }
}

}  // namespace
}  // namespace levelsim::script
