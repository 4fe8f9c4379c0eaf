#include "tests/sim/script/scripted.h"

namespace levelsim::script {
namespace {

// The handler starts when the game is first ready, and `meanwhile` comes a second later.
std::string with_handler(const std::string& handler, const std::string& meanwhile = "sim:restart()") {
  return "local p, n, first = nil, 0, true sim:participant('gate', { ready = function() if not first then "
         "return end "
         "first = false " +
         handler +
         " end, ['restart.main'] = function(t) n = 0 t:done() end }, "
         "{ state = function() return n end }) p = sim:join('p1') sim:wait('1s') " +
         meanwhile + " sim:wait('20s')";
}

TEST_F(ScriptedLevels, ATimerThatActsAfterARestartIsStale) {
  for (const char* effect : {"sim:set_state('one_main', 'gate', 'shut')", "p:die()", "p:teleport({5, 5})",
                             "sim:transition('two')", "n = n + 1"}) {
    const std::string handler = std::string("sim:wait('3s') ") + effect;
    EXPECT_EQ(outcome(with_handler(handler)), "stale_work gate") << effect;
    EXPECT_EQ(outcome(with_handler(handler, "")), "") << effect;
  }
}

TEST_F(ScriptedLevels, SoIsOneThatActsAfterItsLevelOrItsPlayerHasGone) {
  EXPECT_EQ(outcome(with_handler("sim:wait('5s') p:die()", "sim:transition('two')")), "stale_work gate");
  EXPECT_EQ(outcome(with_handler("sim:wait('5s') p:set_state('hp', 0)", "p:leave() sim:join('p1')")),
            "stale_work gate");
  EXPECT_EQ(outcome(with_handler("sim:wait('5s') p:set_state('hp', 0)", "sim:transition('two')")), "");
}

TEST_F(ScriptedLevels, ACountdownIsStaleButAClockIsNot) {
  EXPECT_EQ(outcome(with_handler("for _ = 1, 3 do sim:wait('1s') end p:die()")), "stale_work gate");
  EXPECT_EQ(outcome(with_handler("for i = 1, 3 do sim:wait('3s') sim:set_state('one_main', 'hour', i) end")),
            "");
  EXPECT_EQ(outcome(with_handler("while not sim:is_settling() do sim:wait('30s') p:die() end")), "");
}

TEST_F(ScriptedLevels, WorkThatLooksAgainOrIsNotRestartedOrIsTheStorysIsNotStale) {
  EXPECT_EQ(outcome(with_handler("sim:wait('3s') sim:wait_ready() p:die()")), "");
  EXPECT_EQ(outcome(with_handler("sim:wait('3s') p:die()", "sim:restart({ tags = 'ui' })")), "");
  EXPECT_EQ(outcome(with_handler(
                "", "sim:spawn(function() sim:wait('3s') p:die() end) sim:wait('1s') sim:restart()")),
            "");
}

}  // namespace
}  // namespace levelsim::script
