#include <gtest/gtest.h>

#include "sim/search/campaign.h"
#include "sim/search/climb/climb.h"
#include "sim/search/tape/tape_player.h"
#include "tests/sim/search/toy_runner.h"

namespace levelsim {
namespace {

// The frame costs the sum of twelve digits and memory takes what they leave, so no run is worst at both.
void add_up_digits(ChoiceSource& choices, RunOutcome& outcome) {
  std::int64_t sum = 0;
  for (int i = 0; i < 12; ++i) sum += choices.between(choices.stream("digits"), "digit", 0, 9);
  choices.between(choices.stream("noise"), "noise", 0, 1000);
  outcome.run_result.frames.worst.cost = sum * 1ms;
  outcome.run_result.frames.histogram[sum * 1ms] = 1;
  outcome.run_result.peak_memory = {108 - sum};
  outcome.run_result.digest = static_cast<std::uint64_t>(sum * sum);
}

class Climb : public testing::Test {
 protected:
  Tally climb(int jobs, Shard shard = {}) const {
    return run_campaign(runner, {.runs = 800,
                                 .shard = shard,
                                 .lanes = climb_lanes,
                                 .pool = {.jobs = jobs},
                                 .make_lane = [this](int) { return std::make_unique<ClimbLane>(setup); }})
        .tally;
  }

  const levelsim::Setup setup{WorldFile{}};
  const ToyRunner runner{add_up_digits};
};

TEST_F(Climb, GoesHigherThanChanceOnEachPeak) {
  const Tally climbed = climb(1), random = run_campaign(runner, {.runs = 800}).tally;
  EXPECT_EQ(climbed.statistics.worst_cost(), 108ms);
  EXPECT_EQ(climbed.statistics.peak_memory, Bytes{108});
  EXPECT_LT(random.statistics.worst_cost(), 100ms);
  EXPECT_LT(random.statistics.peak_memory, Bytes{100});
  EXPECT_FALSE(climbed.extremes.best_runs.contains(Peak::lead));
}

TEST_F(Climb, DependsOnNeitherJobsNorShards) {
  const Tally whole = climb(1);
  Tally parts = climb(3, {2, 2});
  parts.add(climb(2, {1, 2}));
  EXPECT_EQ(parts.statistics.digest, whole.statistics.digest);
  for (const Peak peak : {Peak::frame, Peak::memory})
    EXPECT_EQ(parts.extremes.best_runs.at(peak).seed, whole.extremes.best_runs.at(peak).seed);
}

TEST_F(Climb, ShorteningKeepsTheScoreAndDropsWhatDidNotMatter) {
  const auto shortened = shorten_best_runs(runner, climb(1).extremes, {.jobs = 2});
  const Tapes& tapes = shortened.at(Peak::frame).run.tapes;
  TapePlayer player(tapes);
  EXPECT_EQ(runner.run(player).run_result.frames.worst.cost, 108ms);
  EXPECT_EQ(values_of(tapes, "noise"), std::vector<std::uint64_t>{0});
  EXPECT_EQ(shortened.at(Peak::memory).statistics.peak_memory, Bytes{108});
}

}  // namespace
}  // namespace levelsim
