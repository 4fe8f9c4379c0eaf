#include "tests/sim/script/scripted.h"

namespace levelsim::script {
namespace {

class Online : public Scripted {
 protected:
  void set(const std::string& settings) { fields = "set = {['network.jitter'] = '0s', " + settings + "},"; }
};

class OnlineLevels : public Online {
 protected:
  OnlineLevels() { world = "levels.yaml"; }
};

TEST_F(Online, TheHostHoldsTheUnionAndAClientItsOwn) {
  EXPECT_EQ(outcome(R"(
    local ada, ben = sim:join('ada', {remote = true}), sim:join('ben', {remote = true})
    same(ada.remote, true) same(ada.machine.name, 'ada') same(#sim:players(), 2) same(sim:player('ben'), ben)
    ben:walk_to({150, 10}) sim:wait('3s')
    same(sim:state('hall'), 'active') same(sim:state('cave'), 'active')
    same(ada.machine:state('cave'), 'unloaded') same(ben.machine:state('hall'), 'unloaded')
    ben:leave() sim:wait('3s')
    same(sim:state('cave'), 'unloaded') same(ben.machine:memory(), 0))"),
            "");
}

TEST_F(Online, OneNameInTwoFoldersIsTwoPlatforms) {
  folder.write("box.yaml", "format: 1\nframe: {rate: 10}\n");
  folder.write("lib/box.yaml", "format: 1\nframe: {rate: 20}\n");
  folder.write("lib/guest.lua", "return function(sim) sim:join('cy', {platform = 'box.yaml'}) end");
  const RunResult run_result =
      judge(read_scenario(write_story("sim:join('ben', {platform = 'box.yaml'}) require('lib.guest')(sim)")));
  EXPECT_EQ(run_result.machines.at("ben").budget, 100ms);
  EXPECT_EQ(run_result.machines.at("cy").budget, 50ms);
}

TEST_F(Online, AClientHasItsOwnPlatform) {
  folder.write("slow.yaml",
               "format: 1\nframe: {rate: 10, base: 50ms}\ndisk: {latency: 5s}\ncosts: {object: 0s}\n");
  const RunResult run_result = judge(read_scenario(write_story(
      "sim:join('ada') local ben = sim:join('ben', {platform = 'slow.yaml'}) ben:walk_to({150, 10})")));
  ASSERT_EQ(run_result.findings.size(), 1U);
  EXPECT_EQ(run_result.findings[0].kind, FindingKind::late_scene);
  EXPECT_EQ(run_result.findings[0].peer, "ben");
  EXPECT_TRUE(run_result.findings[0].message.starts_with("on ben's machine: late scene"));
  EXPECT_EQ(run_result.machines.at("ben").budget, 100ms);
  EXPECT_EQ(run_result.machines.at("ben").frames.worst.cost, 50ms);
  EXPECT_EQ(run_result.frames.worst.cost, 10ms);
}

TEST_F(Online, StateCrossesTheNetworkAndWaitsForItsScene) {
  set("['network.latency'] = '300ms'");
  EXPECT_EQ(outcome(R"(
    local ada, ben = sim:join('ada'), sim:join('ben', {remote = true})
    ben:teleport('cave') ben.machine:set_state('cave', 'torch', 'lit')
    same(sim:get_state('cave', 'torch'), nil)
    sim:wait('1s') same(sim:get_state('cave', 'torch'), 'lit')
    sim:set_state('hall', 'door', 'open')
    local cy = sim:join('cy', {remote = true}) same(cy.machine:get_state('hall', 'door'), 'open')
    cy:walk_to('cave') same(cy.machine:get_state('cave', 'torch'), 'lit'))"),
            "");
}

TEST_F(Online, AChangeThatCrossesARestartIsDropped) {
  const std::string story = R"(
    local ben = sim:join('ben', {remote = true}) sim:wait('1s') sim:restart()
    sim:wait_until(function() return sim:phase() == 'restart.main' end)
    ben.machine:set_state('hall', 'door', 'open') sim:wait_ready() sim:wait('1s')
    sim:check(sim:get_state('hall', 'door') == nil and ben.machine:get_state('hall', 'door') == nil, 'gone'))";
  EXPECT_EQ(outcome(story), "");
  set("['guards.stamp_messages'] = false");
  EXPECT_EQ(outcome(story), "dirty_restart hall, assertion gone");
}

TEST_F(Online, APartitionDropsAPeerOnlyIfItOutlastsTheTimeout) {
  EXPECT_EQ(outcome(R"(
    local ben = sim:join('ben', {remote = true})
    ben:cut_off('8s') sim:restart() local start = sim:now() sim:wait_ready()
    same(sim:now() - start > 8e6, true) same(ben:presence(), 'present')
    ben:cut_off('12s') sim:restart() start = sim:now() sim:wait_ready()
    same(sim:now() - start < 11e6, true) same(ben:presence(), 'gone')
    sim:join('ben') same(ben:presence(), 'present'))"),
            "");
}

TEST_F(Online, AStalledMachineAnswersNothing) {
  const std::string story =
      "sim:join('ben', {remote = true}) sim:need('attic', {blocking = true}) sim:wait('30s')";
  set("['scenes.attic.size'] = '800MB'");
  EXPECT_EQ(outcome(story), "hitch attic");
  set("['scenes.attic.size'] = '1200MB'");
  EXPECT_EQ(outcome(story), "hitch attic, dropped_peer host");
}

TEST_F(OnlineLevels, OneBarrierServesAllMachines) {
  EXPECT_EQ(outcome(R"(
    local ben = sim:join('ben', {remote = true})
    local heard = false
    ben.machine:participant('fade', {['transition.main'] = function(ticket) heard = true sim:wait('2s') ticket:done() end})
    sim:transition('two') sim:wait('2s')
    same(heard, true) same(sim:phase(), 'transition.main')
    sim:wait_ready()
    same(ben.machine:phase(), 'ready') same(ben.machine:level(), 'two') same(ben.machine:hud(), 'puzzle')
    same(ben.machine:offset('two').y, 150) same(sim:state('one_main'), 'unloaded'))"),
            "");
}

TEST_F(OnlineLevels, ALockIsBlamedOnTheMachineThatCausesIt) {
  const RunResult run_result = judge(read_scenario(write_story(R"(
    sim:join('ada', {remote = true})
    sim:join('ben', {remote = true}).machine:participant('door', {['restart.pre'] = function() end})
    sim:restart() sim:wait_ready())")));
  ASSERT_EQ(run_result.findings.size(), 1U);
  EXPECT_EQ(run_result.findings[0].subject, "door");
  EXPECT_EQ(run_result.findings[0].peer, "ben");
}

TEST_F(OnlineLevels, AClientsOwnGuardActsBeforeTheHosts) {
  set("['flow.timeout'] = '5s'");
  EXPECT_EQ(outcome(R"(
    sim:join('ben', {remote = true}).machine:participant('door', {['restart.pre'] = function() end})
    local restart = sim:restart() sim:wait_ready() same(restart:outcome(), 'done'))"),
            "timeout door");
}

TEST_F(OnlineLevels, AClientsFailedLoadCallsTheTransitionOffForAll) {
  EXPECT_EQ(outcome(R"(
    local ada, ben = sim:join('ada', {remote = true}), sim:join('ben', {remote = true})
    ben.machine:fail_reads('two_main', 3)
    local request = sim:transition('two') sim:wait_ready()
    same(request:outcome(), 'failed') same(request:reason(), 'a client failed to load the level')
    same(sim:level(), 'one') same(ada.machine:level(), 'one') same(ben.machine:level(), 'one')
    sim:transition('two') sim:wait_ready() same(ben.machine:level(), 'two'))"),
            "");
}

TEST_F(OnlineLevels, ALateJoinerCatchesUpAtAnyMoment) {
  for (int delay = 0; delay < 900; delay += 60) {
    EXPECT_EQ(outcome(R"(
      sim:participant('fade', {['transition.pre'] = '300ms', ['transition.main'] = '200ms', ['transition.post'] = '200ms'})
      sim:join('ada') sim:transition('two') sim:wait(')" +
                      std::to_string(delay) + R"(ms')
      local ben = sim:join('ben', {remote = true}) sim:wait('2s')
      same(ben.machine:level(), 'two') same(ben:scene(), 'two_main'))"),
              "")
        << delay;
  }
}

TEST_F(OnlineLevels, ASessionMayEndAndBeginAgainAtAnyMoment) {
  for (const std::string ending : {"ben:kick()", "ben:leave()", "sim:shutdown()", "sim:power_cut()"}) {
    for (int delay = 0; delay < 400; delay += 80) {
      EXPECT_EQ(
          outcome(
              "local ben = sim:join('ben', {remote = true}) sim:wait('1s') sim:transition('two') sim:wait('" +
              std::to_string(delay) + "ms') " + ending + R"(
        sim:wait('1s') same(ben:presence(), 'gone') same(ben.machine:memory(), 0)
        sim:join('ben') same(ben.machine:level(), sim:level()))"),
          "")
          << ending << delay;
    }
  }
}

TEST_F(OnlineLevels, AReportThatArrivesWithAGoodbyeAndAGreetingEndsTheOldWait) {
  EXPECT_EQ(outcome(R"(
    local ben, delay = sim:join('ben', {remote = true}), '500ms'
    sim:participant('fade', {['transition.pre'] = '20s'})
    ben.machine:participant('shaders', {['transition.pre'] = function(ticket) sim:wait(delay) ticket:done() end})
    sim:wait('1s') sim:transition('two') sim:wait('200ms') ben:cut_off('3s') sim:wait('1s')
    delay = '15s' ben:leave() sim:join('ben') sim:wait('3s') ben:leave())"),
            "");
}

TEST_F(OnlineLevels, ASessionThatEndsInMidLoadLeavesNothingBehind) {
  set("['scenes.one_main.size'] = '200MB'");
  EXPECT_EQ(outcome(R"(
    sim:join('ada') sim:spawn(function() sim:join('ben', {remote = true}) end)
    sim:wait('1s') same(sim:player('ben').machine:state('one_main'), 'loading') sim:player('ben'):leave())"),
            "");
}

TEST_F(OnlineLevels, SixtyFourMachinesMakeOneTransition) {
  const RunResult run_result = judge(read_scenario(write_story(R"(
    for i = 1, 63 do sim:spawn(function() sim:join('p' .. i, {remote = true}) end) end
    sim:wait('1s') sim:transition('two') sim:wait_ready()
    for _, player in ipairs(sim:players()) do same(player:scene(), 'two_main') end)")));
  EXPECT_TRUE(run_result.findings.empty());
  EXPECT_EQ(run_result.machines.size(), 63U);
}

}  // namespace
}  // namespace levelsim::script
