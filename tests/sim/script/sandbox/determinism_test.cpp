#include "tests/sim/script/sandbox/sandboxed.h"

namespace levelsim::script {
namespace {

using testing::HasSubstr;

TEST_F(Sandboxed, TablesAreWalkedInKeyOrder) {
  const std::string table = R"(local t, seen = {"x", "y", b = 1, a = 1, ab = 1, B = 1, [1.5] = 1, [-3] = 1,
    [true] = 1, [false] = 1, [math.maxinteger] = 1, [math.maxinteger - 1] = 1}, "" )";
  for (const char* walk : {"pairs(t)", "next, t"}) {
    EXPECT_EQ(outcome(table + "for k in " + walk + " do seen = seen .. tostring(k) .. ' ' end return seen"),
              "-3 1 1.5 2 9223372036854775806 9223372036854775807 B a ab b false true ");
  }
}

TEST_F(Sandboxed, ReplacedFunctionsKeepTheirMeaning) {
  for (const auto& [text, expected] : std::initializer_list<ScriptCase>{
           {"local t, s = {a=1, b=2, c=3}, 0 for k, v in pairs(t) do t[k], t.b, s = nil, nil, s + v end "
            "return s",
            "4"},
           {"local t = {a=1, b=2} for k in next, t do t[k] = nil end return next(t)", "nil"},
           {"for _, v in pairs(setmetatable({}, {__pairs = function() return ipairs{7} end})) do return v "
            "end",
            "7"},
           {"local t = {3, 1, 2} table.sort(t) return table.concat(t)", "123"},
           {"local t = {3, 1, 2, 5, 4} table.sort(t, function() return true end) return #t", "5"},
           {"return select('#', pcall(function(...) return ... end, 1, nil))", "3"},
           {"return select(2, xpcall(error, function(e) return e .. '!' end, 'x'))", "x!"},
           {"return select(2, xpcall(math.max, print, 1, 9))", "9"},
           {"return tostring(setmetatable({}, {__tostring = function() return 'door' end}))", "door"},
           {"return ('%5.1f%% %s %d'):format(1.25, true, '7')", "  1.2% true 7"},
           {"return '1' + 2", "3"},
           {"return utf8.len('é') + math.floor(math.pi)", "4"},
       }) {
    EXPECT_EQ(outcome(text), expected) << text;
  }
}

TEST_F(Sandboxed, KeysWithOnlyAnAddressCannotBeWalked) {
  for (const char* text : {"pairs{[{}] = 1}", "next{[print] = 1}", "next({}, {})"}) {
    EXPECT_THAT(outcome(text), HasSubstr("s.lua:1: cannot iterate")) << text;
  }
}

TEST_F(Sandboxed, NoAddressIsShown) {
  EXPECT_EQ(outcome("local t = {} return tostring(t) .. ('|%s|%s|'):format(print, t) .. tostring(0/0) .. "
                    "tostring(-(0/0))"),
            "table: #1|function: #2|table: #1|nannan");
  EXPECT_THAT(outcome("return ('%10p'):format({})"), HasSubstr("s.lua:1: '%p'"));
}

TEST_F(Sandboxed, PrintGoesToStandardError) {
  testing::internal::CaptureStderr();
  outcome("print('a', 1, {})");
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "a\t1\ttable: #1\n");
}

TEST_F(Sandboxed, SortingIsStable) {
  limits = {};
  EXPECT_EQ(outcome(R"(
    local t = {}
    for i = 1, 2000 do t[i] = {key = i * 7 % 5, place = i} end
    table.sort(t, function(a, b) return a.key < b.key end)
    for i = 2, #t do
      assert(t[i - 1].key < t[i].key or t[i - 1].key == t[i].key and t[i - 1].place < t[i].place)
    end
    return #t)"),
            "2000");
}

TEST_F(Sandboxed, RandomNumbersComeFromTheHost) {
  EXPECT_THAT(outcome("math.random()"), HasSubstr("s.lua:1: math.random works only inside 'run'"));
  prepare = [](Sandbox& sandbox) {
    sandbox.random = [](auto low, auto high) { return low + (high - low + 1) / 2; };
  };
  EXPECT_EQ(outcome("return math.random() .. ' ' .. math.random(3) .. ' ' .. math.random(10, 20)"),
            "0.5 2 15");
  EXPECT_THAT(outcome("math.random(2, 1)"), HasSubstr("interval is empty"));
  EXPECT_THAT(outcome("math.randomseed(1)"), HasSubstr("--seed"));
}

TEST_F(Sandboxed, TheCollectorCannotBeObserved) {
  EXPECT_THAT(outcome("setmetatable({}, {__mode = 'k'})"),
              HasSubstr("s.lua:1: a metatable may not have __mode"));
  EXPECT_THAT(outcome("setmetatable({}, {__gc = print})"),
              HasSubstr("s.lua:1: a metatable may not have __gc"));
  EXPECT_THAT(outcome("collectgarbage()"), HasSubstr("scenarios do not have it"));
}

TEST_F(Sandboxed, TextFollowsTheCLocale) {
  EXPECT_EQ(outcome("return tostring('B' < 'a') .. 1.5"), "true1.5");
}

TEST_F(Sandboxed, NothingSurvivesFromOneRunToTheNext) {
  folder.write("m.lua", "return {}");
  Program program(folder
                      .write("s.lua", R"(local m = require "m"
    n, m.n, string.n = (n or 0) + 1, (m.n or 0) + 1, (string.n or 0) + 1
    return n + m.n + string.n)")
                      .string());
  for (int run = 0; run < 2; ++run) {
    Sandbox sandbox(program, limits);
    sandbox.run_file();
    EXPECT_EQ(lua_tointeger(sandbox.host(), -1), 3);
  }
}

}  // namespace
}  // namespace levelsim::script
