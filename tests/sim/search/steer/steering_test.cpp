#include "sim/search/lane.h"

#include <gtest/gtest.h>

#include "sim/search/campaign.h"
#include "sim/search/tape/tape_player.h"

namespace levelsim {
namespace {

// A combination lock of digits from 0 to 3, in which each right digit so far is a `sometimes`. Beside it, a
// shallow bug strikes in one run of twenty, at the first draw, where no steered run can help to find it.
class CombinationLock final : public Runner {
 public:
  explicit CombinationLock(FeatureHit::Feature digits) : digits_(digits) {}
  const World& world() const override { return world_; }

 private:
  RunOutcome play_and_judge(ChoiceSource& choices, const RunExtras& extras) const override {
    RunOutcome outcome;
    RunResult& run_result = outcome.run_result;
    const StreamId stream = choices.stream("lock");
    if (choices.below(stream, "shallow", 20) == 7) run_result.findings.push_back({.subject = "shallow"});
    bool right_so_far = true;
    for (FeatureHit::Feature place = 0; place < digits_; ++place) {
      const std::uint64_t digit = choices.below(stream, "digit", 4);
      run_result.digest = run_result.digest * 4 + digit;
      if (extras.observer) extras.observer({}, Names());
      right_so_far &= digit == place % 4U;
      if (right_so_far) run_result.coverage.feature_hits.push_back({place, true, place + 1});
    }
    if (right_so_far) run_result.findings.push_back({.subject = "deep"});
    return outcome;
  }

  FeatureHit::Feature digits_;
  World world_;
};

// In one lane, added up over several first seeds.
int runs_to_find(const std::string& subject, const Runner& runner, bool steered, std::uint64_t campaigns) {
  int runs = 0;
  for (std::uint64_t campaign = 0; campaign < campaigns; ++campaign) {
    const std::unique_ptr<Lane> lane = steered ? make_steering_lane() : std::make_unique<RandomLane>();
    for (std::uint64_t seed = campaign << 32U;; ++seed) {
      ++runs;
      const RunOutcome outcome = runner.run(*lane->choices(seed), {lane->observer()});
      lane->learn(outcome);
      if (std::ranges::count(outcome.run_result.findings, subject, &Finding::subject) > 0) break;
    }
  }
  return runs;
}

TEST(Steering, FindsADeepBugInFarFewerRuns) {
  const CombinationLock lock(5);
  EXPECT_LT(4 * runs_to_find("deep", lock, true, 8), runs_to_find("deep", lock, false, 8));
}

TEST(Steering, FindsAShallowBugInLessThanTwiceTheRunsAtWorst) {
  const CombinationLock lock(3);
  EXPECT_LT(runs_to_find("shallow", lock, true, 100), 2 * runs_to_find("shallow", lock, false, 100));
}

TEST(Steering, SaysWhichRunsFollowTheirSeedAndTheTapesRepeatTheOthers) {
  const CombinationLock lock(8);
  const std::unique_ptr<Lane> lane = make_steering_lane();
  int steered = 0;
  for (int seed = 0; seed < 100; ++seed) {
    const RunOutcome outcome = lock.run(*lane->choices(seed), {lane->observer()});
    lane->learn(outcome);
    RandomChoices by_seed(seed);
    TapePlayer by_tapes(outcome.tapes);
    ChoiceSource& again = lane->follows_seed() ? static_cast<ChoiceSource&>(by_seed) : by_tapes;
    EXPECT_EQ(lock.run(again).run_result.digest, outcome.run_result.digest);
    EXPECT_TRUE(lane->follows_seed() || seed >= plain_runs_before_steering);
    steered += lane->follows_seed() ? 0 : 1;
  }
  EXPECT_GT(steered, 25);
  EXPECT_LT(steered, 50);
}

TEST(Steering, AWholeCampaignOpensALockThatPlainSeedsDoNot) {
  const CombinationLock lock(8);  // one run in 65,536
  CampaignPlan plan{.runs = 5000};
  EXPECT_FALSE(run_campaign(lock, plan).tally.findings.contains({.subject = "deep"}));
  plan.make_lane = make_steering_lane;
  EXPECT_TRUE(run_campaign(lock, plan).tally.findings.contains({.subject = "deep"}));
}

}  // namespace
}  // namespace levelsim
