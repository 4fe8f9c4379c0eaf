#include "sim/search/steer/timing.h"

#include <gtest/gtest.h>

#include <set>

#include "sim/runtime/roam/roam.h"
#include "sim/search/lane.h"
#include "tests/sim/search/roaming_runner.h"

namespace levelsim {
namespace {

RunOutcome play_in(Lane& lane, const Runner& runner, std::uint64_t seed, bool twice = false) {
  RunOutcome outcome =
      runner.run(*lane.choices(seed),
                 {.observer = lane.observer(), .twice = twice, .branch_observer = lane.branch_observer()});
  lane.learn(outcome);
  return outcome;
}

TEST(Timing, ASweepTriesEachFrameOfAStageOnce) {
  TimingMemory memory;
  Generator generator;
  memory.note({.kind = 7, .length = 400ms});
  std::multiset<std::int64_t> frames;
  for (int i = 0; i <= 10; ++i) frames.insert(memory.sweep(7, RoamAction::restart, 40ms, generator));
  EXPECT_EQ(frames, (std::multiset<std::int64_t>{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10}));
}

// Timed actions are decided on while the run goes, and its replay knows them in advance.
TEST(Timing, ASteeredRunRepeatsFromItsRecordingAndRaisesNoFalseAlarm) {
  for (const char* body : {
           "sim:roam({ players = 3, remote = 2, duration = '5s' })",
           "for _ = 1, 8 do sim:roam({ players = 1, duration = '500ms' }) end",
           "sim:spawn(function() sim:roam({ duration = '9s', actions = { 'pause', 'restart' } }) end) "
           "sim:roam({ players = 2, duration = '4s' })",
       }) {
    const Scratch folder;
    const ScenarioRunner runner = runner_in_two_levels(folder, body);
    const std::unique_ptr<Lane> lane = make_steering_lane();
    int timed = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
      const RunOutcome outcome = play_in(*lane, runner, seed, /*twice=*/true);
      timed += outcome.tapes.find(timed_stream) != nullptr ? 1 : 0;
      for (const Finding& finding : outcome.run_result.findings)
        ADD_FAILURE() << body << ": " << finding.message;
      RandomChoices by_seed(seed);
      if (!lane->follows_seed()) continue;
      EXPECT_EQ(runner.run(by_seed).run_result.digest, outcome.run_result.digest) << body;
    }
    EXPECT_GT(timed, 10) << body;
  }
}

TEST(Timing, TakesOnlyTheActionsThatAreListed) {
  const Scratch folder;
  const ScenarioRunner runner = runner_in_two_levels(folder, R"(
    sim:on('phase', function(phase) sim:check(not phase:find('restart') and not sim:is_paused(), 'listed') end)
    sim:roam({ players = 1, duration = '20s', actions = { 'walk', 'transition', 'mash' } }))");
  const std::unique_ptr<Lane> lane = make_steering_lane();
  for (std::uint64_t seed = 0; seed < 40; ++seed)
    EXPECT_TRUE(play_in(*lane, runner, seed).run_result.findings.empty());
}

TEST(Timing, DoesNotFloodADriverThatQueuesRequestsInSilence) {
  const Scratch folder;
  const ScenarioRunner with_core = runner_in_two_levels(
      folder, "sim:roam({ players = 1, duration = '20s', actions = { 'walk', 'restart', 'mash' } })");
  // It never gets round to any request, since it boots for ever.
  class SilentDriver final : public Driver {
    Wake tick(const Tick& /*tick*/, std::span<const Input> /*inputs*/, Commands& /*commands*/) override {
      return {never};
    }
  };
  const ScenarioRunner runner(with_core.scenario(),
                              {.make_driver = [](const Atlas&) { return std::make_unique<SilentDriver>(); }});
  const std::unique_ptr<Lane> lane = make_steering_lane();
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const RunOutcome outcome = play_in(*lane, runner, seed);
    // One join, three requests out of turn or mashed, and one for each of the game's own steps.
    const std::vector<Draw>& draws = outcome.tapes.find("roam.game")->draws;
    EXPECT_LE(outcome.run_result.steps, 1 + 3 + std::ranges::count(draws, true, &Draw::starts_step));
  }
}

TEST(Timing, LuaBranchesAreATrail) {
  const Scratch folder;
  // One plain run in 16 million gets through.
  const ScenarioRunner runner = runner_in_two_levels(folder, R"(
    local function is(digit) return sim:int(0, 7) == digit end
    sim:check(not (is(3) and is(1) and is(4) and is(1) and is(5) and is(2) and is(6) and is(5)), 'opened'))");
  const std::unique_ptr<Lane> lane = make_steering_lane();
  std::uint64_t seed = 0;
  while (seed < 20'000 && play_in(*lane, runner, seed).run_result.findings.empty()) ++seed;
  EXPECT_LT(seed, 20'000);
}

}  // namespace
}  // namespace levelsim
