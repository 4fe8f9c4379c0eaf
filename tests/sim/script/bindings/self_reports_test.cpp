#include <fmt/core.h>

#include "sim/model/random_choices.h"
#include "tests/sim/script/scripted.h"

namespace levelsim::script {
namespace {

struct LoggedLines final : EventSink {
  void on(const Event& event) override {
    if (const auto* line = std::get_if<ev::Logged>(&event.what)) {
      lines.push_back(fmt::format("{} {} {}: {}", event.time.time_since_epoch() / 1ms, names[line->who],
                                  names[line->where], names[line->text]));
    }
  }

  Names names;
  std::vector<std::string> lines;
};

TEST_F(Scripted, LinesAreLoggedWithTheirTime) {
  const Scenario scenario = read_scenario(write_story(
      "sim:wait('1s') sim:log('keys', 2, nil, { a = { 1, true } }, { print } ~= nil)\nprint('also')"));
  LoggedLines sink;
  RandomChoices choices(1);
  play(*scenario.setup, *scenario.make_script(), choices, sink.names, sink);
  EXPECT_THAT(sink.lines, testing::ElementsAre("1000 scenario s.lua:1: keys 2 nil {a = {1, true}} true",
                                               "1000 scenario s.lua:2: also"));
}

TEST_F(Scripted, LoggingChangesNothingElse) {
  const auto digest_with = [&](const std::string& log) {
    return judge(read_scenario(write_story(
                     log + " sim:need('attic', { holder = 'h' }) sim:wait_until(function() " + log +
                     " return sim:state('attic') == 'active' end) sim:roam({ duration = '9s' })")))
        .digest;
  };
  EXPECT_EQ(digest_with("sim:log('h', { f = print }, sim)"), digest_with(""));
}

TEST_F(Scripted, ChargedWorkCountsInTheFrame) {
  EXPECT_EQ(outcome("sim:wait('1s') sim:charge('5ms') sim:charge('5ms')"), "");
  EXPECT_EQ(outcome("sim:wait('1s') sim:charge('5ms') sim:charge('6ms')"), "hitch charged");
  EXPECT_EQ(outcome("sim:charge_each_frame('ai', '9ms') sim:charge_each_frame('ai', '6ms') sim:wait('1s')"
                    "sim:charge('4ms') sim:wait('1s')"),
            "");
  EXPECT_EQ(outcome("sim:charge_each_frame('ai', '6ms') sim:wait('1s') sim:charge('5ms')"), "hitch charged");
}

TEST_F(ScriptedLevels, WhatRisesWithEveryRestartIsGrowth) {
  const auto restarts = [&](const std::string& report) {
    return outcome("for i = 1, 6 do sim:restart() sim:wait_ready() " + report + " sim:wait('1s') end");
  };
  EXPECT_EQ(restarts("sim:count('timers', i)"), "growth timers");
  EXPECT_EQ(restarts("sim:count('timers', i % 2)"), "");
  EXPECT_EQ(restarts("sim:charge_each_frame('timers', i .. 'us')"), "growth charged cost");
  EXPECT_EQ(restarts("sim:use_memory('timers', i .. 'MB')"), "growth memory");
}

TEST_F(Scripted, ATemporaryStateMustEnd) {
  EXPECT_EQ(outcome("sim:temporary('faded out', true)"), "soft_lock faded out");
  EXPECT_EQ(outcome("sim:temporary('faded out', true) sim:power_cut()"), "");
  EXPECT_EQ(outcome("sim:spawn(function() while true do sim:temporary('blink', true) sim:wait('7s')"
                    "sim:temporary('blink', false) end end)"),
            "");
}

TEST_F(Scripted, AScenarioHearsOfARestoreThatWasDone) {
  EXPECT_EQ(
      outcome("local heard = '' sim:on('restore', function(slot) heard = heard .. slot end) sim:join('p1')"
              "sim:restore('none') sim:save('a') sim:restore('a') sim:wait('1s') same(heard, 'a')"),
      "");
}

TEST_F(Scripted, APlayersValuesSurviveItsDeathAndComeBackWithASave) {
  EXPECT_EQ(outcome("local p = sim:join('p1') p:set_state('coins', 5) p:die() p:respawn() sim:save('a')"
                    "p:set_state('coins', 6) p:set_state('hat', true) sim:restore('a')"
                    "same(p:get_state('coins'), 5) same(p:get_state('hat'), nil)"
                    "p:leave() same(p:set_state('coins', 7), false)"),
            "");
}

}  // namespace
}  // namespace levelsim::script
