#include "tests/sim/script/scripted.h"

namespace levelsim::script {
namespace {

TEST_F(ScriptedLevels, APhaseWaitsForItsHandlers) {
  EXPECT_EQ(outcome(R"(
    local began, cleaned = {}, 0
    sim:on("phase", function(phase) began[phase] = sim:now() // 500000 end)
    sim:participant("door", {
      ["restart.pre"] = "2s",
      ["restart.main"] = function(ticket) same(ticket.phase, "restart.main") sim:wait("3s") ticket:done() end,
      ["restart.post"] = {function() began.heard = true sim:wait("9s") end, wait = false},
      cleanup = function() cleaned = cleaned + 1 end,
    })
    sim:wait("1s") sim:restart() sim:wait_ready()
    same(began["restart.main"], 6) same(began["restart.post"], 12) same(began.ready, 12)
    same(began.heard, true) same(cleaned, 1))"),
            "");
}

TEST_F(ScriptedLevels, AHandlerThatNeverReportsIsNamed) {
  const RunResult run_result = judge(read_scenario(write_story(R"(
    sim:participant("door", {["restart.pre"] = function() end})
    sim:restart() sim:wait_ready())")));
  ASSERT_EQ(run_result.findings.size(), 1);
  EXPECT_EQ(run_result.findings[0].subject, "door");
  EXPECT_THAT(run_result.findings[0].message, testing::HasSubstr("returned without reporting"));
}

TEST_F(ScriptedLevels, ATaskOutlivesItsTicketButNotItsParticipant) {
  EXPECT_EQ(outcome(R"(
    local beats = 0
    local function beat() while true do sim:wait("1s") beats = beats + 1 end end
    local door = sim:participant("door", {["restart.pre"] = function(ticket) ticket:done() sim:spawn(beat) beat() end})
    same(door.name, "door")
    sim:restart() sim:wait_ready()
    sim:wait("2500ms") same(beats, 4)
    door:destroy()
    sim:wait("5s") same(beats, 4))"),
            "");
}

TEST_F(ScriptedLevels, AParticipantThatDestroysItselfStopsAtOnce) {
  EXPECT_EQ(outcome(R"(
    local door
    door = sim:participant("door", {["restart.pre"] = function() door:destroy() error("went on") end})
    sim:restart() sim:wait_ready())"),
            "");
}

TEST_F(ScriptedLevels, AParticipantGoesWithItsScene) {
  EXPECT_EQ(outcome(R"(
    local heard = 0
    sim:participant("door", {["restart.pre"] = function(t) heard = heard + 1 t:done() end}, {scene = "one_main"})
    sim:join("p1")
    sim:restart() sim:transition("two") sim:restart() sim:wait_ready()
    same(heard, 1))"),
            "");
}

TEST_F(ScriptedLevels, ARestartAddressesItsTags) {
  EXPECT_EQ(outcome(R"(
    local heard = ""
    for _, name in ipairs({"a", "b"}) do
      sim:participant(name, {["restart.notice"] = function() heard = heard .. name end}, {tags = {name, "all"}})
    end
    sim:restart({tags = "b"}) sim:restart({tags = {"all"}}) sim:wait_ready()
    same(heard, "bab"))"),
            "");
}

TEST_F(ScriptedLevels, OneParticipantWaitsForAnother) {
  EXPECT_EQ(outcome(R"(
    local camera = sim:participant("camera", {["restart.pre"] = "2s"})
    for name, other in pairs({door = camera, lift = "camera"}) do
      sim:participant(name, {["restart.pre"] = function(ticket)
        local start = sim:now()
        sim:wait_for(other) same(sim:now() - start, 2000000) ticket:done()
      end})
    end
    sim:restart() sim:wait_ready())"),
            "");
}

TEST_F(ScriptedLevels, OnlyTheGameClockStopsInAPause) {
  const std::string story = "sim:wait_ready() sim:pause() sim:restart() sim:wait_ready()";
  EXPECT_EQ(outcome("sim:participant('door', {['restart.pre'] = '1s'}, {clock = 'real'})" + story), "");
  EXPECT_THAT(outcome("sim:participant('door', {['restart.pre'] = '1s'}, {clock = 'game'})" + story),
              testing::ContainsRegex("soft_lock|wait_cycle"));
}

TEST_F(ScriptedLevels, AParticipantsStateIsComparedAfterARestart) {
  const std::string story = R"(
    local state = {1, 2.0, name = "x", [9] = {lit = false}}
    sim:participant("lamp", {cleanup = function() state[9].lit = state[9].lit and not tidy end}, {state = function() return state end})
    sim:join("p1") sim:wait("1s")
    state[9].lit = true
    sim:restart() sim:wait_ready())";
  EXPECT_EQ(outcome("local tidy = true" + story), "");
  const RunResult run_result = judge(read_scenario(write_story("local tidy = false" + story)));
  ASSERT_EQ(run_result.findings.size(), 1);
  EXPECT_EQ(run_result.findings[0].kind, FindingKind::dirty_restart);
  EXPECT_THAT(run_result.findings[0].message,
              testing::HasSubstr(R"({1, 2.0, [9] = {lit = true}, name = "x"})"));
}

}  // namespace
}  // namespace levelsim::script
