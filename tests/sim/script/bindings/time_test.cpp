#include "tests/sim/script/scripted.h"

namespace levelsim::script {
namespace {

TEST_F(Scripted, WaitsEndInTheFirstFrameAfterTheirTime) {
  EXPECT_EQ(outcome(R"(
    same(sim:now(), 0)
    sim:wait("1s") same(sim:now(), 1000000)
    sim:wait("30ms") same(sim:now(), 1040000)
    sim:wait("0s") same(sim:now(), 1060000)
    same(pcall(sim.wait, sim, "1s"), true) same(sim:now(), 2060000))"),
            "");
}

TEST_F(Scripted, APauseStopsOnlyGameTime) {
  EXPECT_EQ(outcome(R"(
    sim:wait("1s")
    sim:pause() sim:pause("menu")
    sim:spawn(function() sim:wait("1s") sim:resume() same(sim:is_paused(), true) sim:wait("1s") sim:resume("menu") end)
    sim:wait_game("1s")
    same(sim:now(), 4000000) same(sim:game_time(), 2000000))"),
            "");
}

TEST_F(Scripted, ASpawnedTaskRunsOnceItsCallerSuspendsAndUntilCancelled) {
  EXPECT_EQ(outcome(R"(
    local beats = 0
    local task = sim:spawn(function() while true do beats = beats + 1 sim:wait("1s") end end)
    same(beats, 0)
    sim:wait("2500ms") same(beats, 3) same(task:is_over(), false)
    task:cancel() task:cancel()
    sim:wait("5s") same(beats, 3) same(task:is_over(), true)
    sim:spawn(function() error("never starts") end):cancel()
    task = sim:spawn(function() sim:wait_until(function() return false end) end)
    sim:wait("1s") task:cancel())"),
            "");
}

TEST_F(Scripted, ATaskCanCancelItself) {
  EXPECT_EQ(outcome("local task task = sim:spawn(function() pcall(task.cancel, task) error('went on') end)"),
            "");
}

TEST_F(Scripted, TasksGoOnWhileTheRunSettles) {
  EXPECT_EQ(outcome("sim:spawn(function() sim:wait('5s') sim:check(not sim:is_settling(), 'late') end)"),
            "assertion late");
}

TEST_F(Scripted, APredicateIsJudgedAfterTheFramesDueTasks) {
  EXPECT_EQ(outcome(R"(
    local open = false
    sim:spawn(function() sim:wait("1s") open = true end)
    sim:wait_until(function() return open end)
    same(sim:now(), 1000000))"),
            "");
}

TEST_F(Scripted, APredicateThatReadsTheTimeOrAPositionOrDrawsSeesEveryFrame) {
  EXPECT_EQ(outcome(R"(
    sim:wait_until(function() return sim:now() >= 3000000 end) same(sim:now(), 3000000)
    sim:wait_until(function() return sim:game_time() >= 4000000 end) same(sim:now(), 4000000)
    sim:wait_until(function() return sim:chance(0.01) end)
    sim:wait_until(function() return math.random(100) == 1 end)
    local player = sim:join("p1", {at = {10, 10}})
    sim:spawn(function() player:walk_to({150, 10}) end)
    sim:wait_until(function() return player:position().x > 30 end)
    assert(player:position().x < 30.3)
    sim:wait_until(function() return player:scene() == "cave" end)
    assert(player:position().x < 100.3))"),
            "");
}

TEST_F(Scripted, OtherPredicatesLetFramesBeSkipped) {
  const Scenario scenario = read_scenario(write_story(R"(
    local judged, open = 0, false
    sim:spawn(function() sim:wait("50s") open = true end)
    sim:wait_until(function() judged = judged + 1 return open or sim:state("cave") == "active" end)
    sim:check(judged < 20, "skipped"))"));
  EXPECT_TRUE(judge(scenario).findings.empty());
  EXPECT_EQ(judge(scenario, 1, false).findings.size(), 1);
}

TEST_F(Scripted, APredicateThatNothingCanChangeIsASoftLock) {
  EXPECT_THAT(outcome("sim:wait_until(function() end)"), testing::StartsWith("soft_lock"));
}

TEST_F(Scripted, EndlessWaitingMeetsTheLimit) {
  fields = "limits = {instructions = 1e5},";
  for (const std::string story : {
           "while true do sim:wait('1s') end",
           "while true do pcall(sim.wait, sim, '1s') end",
           "while true do sim:wait_ready() end",
           "while true do sim:restart() end",
           "while true do sim:roam({players = 1, duration = '1s'}) end",
           "sim:wait_until(function() return sim:now() < 0 end)",
           "sim:wait_until(function() while true do end end)",
           "local function again() sim:spawn(again) end again()",
       }) {
    EXPECT_THAT(outcome("\n" + story), testing::StartsWith("s.lua:2: the script passed its limit")) << story;
  }
}

TEST_F(Scripted, WaitsWithNothingBetweenThemGrowDear) {
  const auto error_of = [&](const std::string& story) {
    return complaint_of(folder, [&] { judge(read_scenario(write_story(story))); });
  };
  const std::string polling = "for _ = 1, 310000 do sim:wait_game('1s') end";
  EXPECT_THAT(error_of(polling), testing::HasSubstr("passed its limit"));
  EXPECT_EQ(error_of("sim:spawn(function() " + polling + " end) sim:wait('100h')"), "");
}

TEST_F(Scripted, TheLimitNamesTheLineWhereverItFalls) {
  for (int limit = 3000; limit < 3600; limit += 7) {
    fields = "limits = {instructions = " + std::to_string(limit) + "},";
    EXPECT_THAT(outcome("\nlocal function again() sim:spawn(again) end again()"),
                testing::StartsWith("s.lua:2: the script passed its limit"))
        << limit;
  }
}

}  // namespace
}  // namespace levelsim::script
