#include "tests/sim/script/scripted.h"

namespace levelsim::script {
namespace {

using testing::ElementsAre;
using testing::Pair;
using testing::StartsWith;

class Pauses : public Scripted {};

TEST_F(Pauses, ThoseOfTheStoryAndItsTasksEndWhenTheRunSettles) {
  EXPECT_EQ(outcome("sim:pause() sim:spawn(function() sim:pause('menu') end) sim:wait('1s')"), "");
}

TEST_F(Pauses, OneThatTheGameStillHoldsIsASoftLock) {
  const auto restart_with = [&](const std::string& code) {
    return outcome("sim:participant('curtain', { ['restart.pre'] = function(t) " + code +
                   " t:done() end }) sim:wait_ready() sim:restart() sim:wait_ready()");
  };
  EXPECT_EQ(restart_with("sim:pause()"), "soft_lock curtain");
  EXPECT_EQ(restart_with("sim:spawn(function() sim:pause('fade') end)"), "soft_lock fade");
  EXPECT_EQ(restart_with("sim:pause() sim:spawn(function() while true do sim:wait('1s') end end)"),
            "soft_lock curtain");
  EXPECT_EQ(restart_with("sim:pause() sim:spawn(function() sim:wait('20s') sim:resume() end)"), "");
  EXPECT_EQ(outcome("sim:pause('menu') sim:on('phase', function() sim:pause('menu') end) sim:restart()"),
            "soft_lock menu");
}

TEST_F(Pauses, TheHolderIsBlamedForAStoryThatCannotGoOn) {
  EXPECT_EQ(outcome("local p = sim:join('p') sim:participant('curtain', { ['restart.done'] = function() "
                    "sim:pause() end })"
                    "sim:restart() sim:wait_ready() p:walk_to({10, 10})"),
            "soft_lock curtain");
}

class LuaErrors : public Scripted {};

TEST_F(LuaErrors, ThoseOfTheGameAreFindingsAndTheRunGoesOn) {
  const std::string go_on = "\nsim:wait_ready() sim:restart() sim:wait('5s') sim:check(false, 'went on')";
  for (const std::string game : {
           "sim:spawn(function() error('boom') end)",
           "sim:spawn(function() error({}) end)",
           "sim:spawn(function() sim:wait_until(function() return nothing.x end) end)",
           "sim:on('phase', function() local t = nil; return t.x end)",
           "sim:participant('door', { cleanup = function() error('boom') end })",
           "sim:participant('door', {}, { state = function() error('boom') end })",
           "sim:participant('door', { ['restart.pre'] = function(t) sim:wait('1s') error('boom') end })",
       }) {
    EXPECT_EQ(outcome(game + go_on), "script_error s.lua:1, assertion went on") << game;
  }
}

TEST_F(LuaErrors, AMistakeInRunOrAMisuseOfTheInterfaceIsBadInput) {
  EXPECT_EQ(outcome("error('boom')"), "s.lua:1: boom");
  EXPECT_EQ(outcome("sim:wait_until(function() error('boom') end)"), "s.lua:1: boom");
  for (const std::string misuse :
       {"sim:wait(3)", "sim:wiat('1s')", "os.time()",
        "local _, e = pcall(function() sim:wait(3) end) error(e)", "while true do end"}) {
    fields = "limits = { instructions = 100000 },";
    EXPECT_THAT(outcome("sim:spawn(function() " + misuse + " end)"), StartsWith("s.lua:1: ")) << misuse;
  }
}

class Waits : public Scripted {};

TEST_F(Waits, EachLineSaysWhetherAWaitThereEnded) {
  const RunResult run_result = judge(read_scenario(write_story(R"(
    sim:spawn(function() sim:wait_until(function() return false end) end)
    local timer = sim:spawn(function() sim:wait("1h") end)
    sim:wait("1s")
    timer:cancel())")));
  EXPECT_THAT(run_result.waits, ElementsAre(Pair("s.lua:2", ElementsAre(Pair("wait_until", false))),
                                            Pair("s.lua:3", ElementsAre(Pair("wait", true))),
                                            Pair("s.lua:4", ElementsAre(Pair("wait", true)))));
}

TEST_F(Waits, OneThatEndedDoesNotAnswerForAnotherOnItsLineOrInItsHelper) {
  const RunResult run_result = judge(read_scenario(write_story(R"(
    local function await(answer) sim:wait_until(function() return answer end) sim:wait("1s") end
    sim:spawn(function() await(false) end)
    await(true))")));
  EXPECT_THAT(run_result.waits.at("s.lua:2"), ElementsAre(Pair("wait, called from s.lua:4", true),
                                                          Pair("wait_until, called from s.lua:3", false),
                                                          Pair("wait_until, called from s.lua:4", true)));
}

}  // namespace
}  // namespace levelsim::script
