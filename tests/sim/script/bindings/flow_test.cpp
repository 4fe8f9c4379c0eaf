#include "tests/sim/script/scripted.h"

namespace levelsim::script {
namespace {

TEST_F(ScriptedLevels, ATransitionCanBeFollowed) {
  EXPECT_EQ(outcome(R"(
    same(sim:phase(), "boot") same(sim:is_ready(), false)
    sim:join("p1")
    same(sim:level(), "one") same(sim:hud(), "menu") same(sim:offset("two"), nil) same(sim:announced("goals"), nil)
    local request = sim:transition("two")
    same(request:outcome(), nil)
    sim:wait_ready()
    same(request:outcome(), "done") same(request:reason(), nil)
    same(sim:level(), "two") same(sim:announced("hud"), "puzzle") same(table.concat(sim:announced("goals")), "ab")
    same(sim:offset("two").y, 150) same(sim:camera().y, 180))"),
            "");
}

TEST_F(ScriptedLevels, ARefusedRequestHasItsReason) {
  fields = "set = {['flow.overlap'] = 'refuse'},";
  EXPECT_EQ(outcome(R"(
    sim:participant("door", {["restart.pre"] = "1s"})
    sim:wait_ready() sim:restart() sim:wait("100ms")
    local request = sim:restart()
    sim:wait_ready()
    same(request:outcome(), "refused") assert(request:reason()))"),
            "");
}

TEST_F(ScriptedLevels, EachCallOfAListenerIsATaskThatNobodyWaitsFor) {
  EXPECT_EQ(outcome(R"(
    sim:join("p1")
    local heard, woken = {}, 0
    for _, signal in ipairs({"phase", "level_loaded", "level_complete", "level_unloaded", "hud"}) do
      heard[signal] = ""
      sim:on(signal, function(name) heard[signal] = heard[signal] .. name .. " " sim:wait("9s") woken = woken + 1 end)
    end
    sim:transition("two") sim:wait_ready()
    same(heard.phase, "transition.pre transition.main transition.post ready ")
    same(heard.level_loaded .. heard.level_complete .. heard.level_unloaded .. heard.hud, "two two one puzzle ")
    same(woken, 0) sim:wait("10s") same(woken, 8))"),
            "");
}

}  // namespace
}  // namespace levelsim::script
