#include "sim/search/campaign.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "sim/base/input_error.h"
#include "sim/search/tape/tape_player.h"
#include "sim/search/workers/messages.h"
#include "tests/sim/search/toy_runner.h"
#include "tests/support/scratch.h"

namespace levelsim {
namespace {

using testing::HasSubstr;

std::uint64_t roll(ChoiceSource& choices) { return choices.below(choices.stream("s"), "roll", 100); }

std::uint64_t roll_of_seed(std::uint64_t seed) {
  RandomChoices choices(seed);
  return roll(choices);
}

std::uint64_t first_seed_rolling(std::uint64_t at_least) {
  std::uint64_t seed = 1;
  while (roll_of_seed(seed) < at_least) ++seed;
  return seed;
}

// A roll of 90 or more is an assertion, and a hitch of that many milliseconds.
void dice_game(ChoiceSource& choices, RunOutcome& outcome) {
  const std::uint64_t value = roll(choices);
  const Duration cost = value * 1ms;
  outcome.run_result.digest = Generator(value).next();
  outcome.run_result.frames = {.histogram = {{cost, 1}}, .worst = {.cost = cost}};
  if (value < 90) return;
  add_finding(outcome, "high");
  add_finding(outcome, "cave", FindingKind::hitch);
  for (Finding& finding : outcome.run_result.findings) finding.amount = cost;
}

// All that a tally says, as text that is equal only for equal tallies.
std::string tally_text(const Tally& tally) {
  std::string text = to_wire(tally.statistics, tally.first_run->seed);
  for (const auto& [identity, group] : tally.findings) {
    text += to_wire(identity, group.count, group.first->run.seed, group.example().run.seed);
  }
  return text;
}

// Each seed after a lane's first depends on what the lane's last run came to.
class LearningLane final : public Lane {
 public:
  std::unique_ptr<ChoiceSource> choices(std::uint64_t seed) override {
    return std::make_unique<RandomChoices>(seed + learnt_);
  }
  void learn(const RunOutcome& outcome) override { learnt_ = outcome.run_result.digest; }

 private:
  std::uint64_t learnt_ = 0;
};

TEST(Campaign, KeepsTheLowestExampleButTheCostliestHitch) {
  const Tally tally = run_campaign(ToyRunner(dice_game), {.runs = 1000, .pool = {.jobs = 2}}).tally;
  std::int64_t high = 0;
  for (std::uint64_t seed = 1; seed <= 1000; ++seed) high += roll_of_seed(seed) >= 90 ? 1 : 0;

  EXPECT_EQ(tally.statistics.runs, 1000);
  const FindingGroup& assertion = tally.findings.at({.subject = "high"});
  EXPECT_EQ(assertion.count, high);
  EXPECT_EQ(assertion.example().run.seed, first_seed_rolling(90));
  const FindingGroup& hitch = tally.findings.at({.kind = FindingKind::hitch, .subject = "cave"});
  EXPECT_EQ(hitch.example().run.seed, first_seed_rolling(99));
  EXPECT_THAT(values_of(hitch.example().run.tapes, "s"), testing::ElementsAre(99));
}

TEST(Campaign, ASteeredOneThatOnlyTimeEndsGoesOnInOneLaneForEachJob) {
  CampaignPlan plan{.runs = INT64_MAX, .time = 1s, .make_lane = make_steering_lane};
  EXPECT_TRUE(plan.goes_deep());
  EXPECT_TRUE(is_played_in_depth(first_steered_run - 1, lane_count - 1, 2));
  EXPECT_TRUE(is_played_in_depth(first_steered_run + 1, 1, 2));
  EXPECT_FALSE(is_played_in_depth(first_steered_run + 2, 2, 2));
  plan.runs = 1'000'000;
  EXPECT_FALSE(plan.goes_deep());
}

TEST(Campaign, NeitherJobsNorShardsChangeAResultEvenIfLanesLearn) {
  const ToyRunner runner(dice_game);
  CampaignPlan plan{.runs = 333};
  const std::string unsteered = tally_text(run_campaign(runner, plan).tally);
  plan.make_lane = [](int) { return std::make_unique<LearningLane>(); };
  const Tally whole = run_campaign(runner, plan).tally;
  EXPECT_NE(tally_text(whole), unsteered);
  EXPECT_FALSE(whole.first_run->follows_seed);

  plan.pool.jobs = 3;
  EXPECT_EQ(tally_text(run_campaign(runner, plan).tally), tally_text(whole));
  Tally joined;
  for (const int shard : {3, 1, 5, 2, 4}) {
    plan.shard = {shard, 5};
    const Tally part = run_campaign(runner, plan).tally;
    EXPECT_EQ(part.statistics.runs, plan.own_runs());
    joined.add(part);
  }
  EXPECT_EQ(tally_text(joined), tally_text(whole));
}

TEST(Campaign, AFreeWorkerTakesTheRunsThatABusyOneHasNotReached) {
  constexpr std::int64_t runs = 40;
  const Scratch scratch;
  const std::filesystem::path first = scratch.write("first", "");
  const std::filesystem::path played = scratch.write("played", "");
  // One run lasts until all others have been played.
  const ToyRunner runner([&](ChoiceSource&, RunOutcome&) {
    if (std::filesystem::remove(first)) {
      while (std::filesystem::file_size(played) < runs - 1) usleep(1000);
    } else {
      std::ofstream(played, std::ios::app) << 'x';
    }
  });
  const CampaignOutcome outcome = run_campaign(runner, {.runs = runs, .pool = {.jobs = 2, .watchdog = 20s}});
  EXPECT_FALSE(outcome.failure);
  EXPECT_EQ(outcome.tally.statistics.runs, runs);
}

TEST(Campaign, PlaysEachRunOnceWhenThereAreMoreThanCanBeClaimed) {
  const ToyRunner runner(
      [](ChoiceSource& choices, RunOutcome& outcome) { outcome.run_result.digest = roll(choices); });
  CampaignPlan plan{.runs = max_claims + 101};
  const Tally alone = run_campaign(runner, plan).tally;
  EXPECT_EQ(alone.statistics.runs, plan.runs);
  plan.pool.jobs = 3;
  EXPECT_EQ(tally_text(run_campaign(runner, plan).tally), tally_text(alone));
}

TEST(Campaign, EndsWhenItsTimeIsUp) {
  const CampaignOutcome outcome = run_campaign(ToyRunner(dice_game), {.runs = INT64_MAX, .time = 20ms});
  EXPECT_GT(outcome.tally.statistics.runs, 0);
  EXPECT_FALSE(outcome.failure);
}

TEST(Campaign, BlamesTheLowestRunThatWentWrongWhateverTheJobs) {
  struct Case {
    std::function<void()> go_wrong;
    TaskFailure::Kind kind;
    const char* message;
  };
  const std::vector<Case> cases{
      {[] { throw InputError("a.lua:3: oops"); }, TaskFailure::Kind::bad_input, "a.lua:3: oops"},
      {[] { throw std::logic_error("our own"); }, TaskFailure::Kind::fault, "our own"},
      {[] { (void)std::raise(SIGKILL); }, TaskFailure::Kind::fault, "a worker died"},
      {[] { _exit(0); }, TaskFailure::Kind::fault, "exited early"},
  };
  for (const Case& each : cases) {
    const ToyRunner runner([&](ChoiceSource& choices, RunOutcome&) {
      if (roll(choices) >= 90) each.go_wrong();
    });
    for (const int jobs : {1, 4}) {
      const auto failure = run_campaign(runner, {.runs = INT64_MAX, .pool = {.jobs = jobs}}).failure;
      ASSERT_TRUE(failure);
      EXPECT_EQ(failure->kind, each.kind);
      EXPECT_EQ(failure->task + 1, first_seed_rolling(90));
      EXPECT_THAT(failure->message, HasSubstr(each.message));
    }
  }
}

TEST(Campaign, AKilledWorkerChangesNoResultEvenIfLanesLearn) {
  for (const bool learns : {false, true}) {
    CampaignPlan plan{.runs = 600, .pool = {.jobs = 2}};
    if (learns) plan.make_lane = [](int) { return std::make_unique<LearningLane>(); };
    const Scratch scratch;
    const std::filesystem::path mark = scratch.write("alive", "");
    int played = 0;  // by one worker
    const ToyRunner mortal([&](ChoiceSource& choices, RunOutcome& outcome) {
      if (++played == 200 && std::filesystem::remove(mark)) (void)std::raise(SIGKILL);
      dice_game(choices, outcome);
    });
    const CampaignOutcome outcome = run_campaign(mortal, plan);
    EXPECT_FALSE(std::filesystem::exists(mark));
    EXPECT_FALSE(outcome.failure);
    EXPECT_EQ(tally_text(outcome.tally), tally_text(run_campaign(ToyRunner(dice_game), plan).tally));
  }
}

TEST(Campaign, ARunThatAlwaysKillsItsWorkerCostsOnlyItself) {
  const ToyRunner runner([](ChoiceSource& choices, RunOutcome&) {
    if (roll(choices) == 99) (void)std::raise(SIGKILL);
  });
  const CampaignOutcome outcome =
      run_campaign(runner, {.runs = 300, .pool = {.jobs = 2}, .most_lost_runs = 20});
  ASSERT_FALSE(outcome.lost.empty());
  for (std::int64_t index = 0; index < 300; ++index)
    EXPECT_EQ(outcome.lost.contains(index), roll_of_seed(static_cast<std::uint64_t>(index) + 1) == 99);
  EXPECT_EQ(outcome.tally.statistics.runs + std::ssize(outcome.lost), 300);
  EXPECT_FALSE(outcome.failure);
}

TEST(Campaign, PlaysTheSameSampleTwiceWhateverTheJobs) {
  std::uint64_t played = 0;
  const ToyRunner fickle([&](ChoiceSource&, RunOutcome& outcome) { outcome.run_result.digest = ++played; });
  for (const int jobs : {1, 3}) {
    const Tally tally = run_campaign(fickle, {.runs = 300, .pool = {.jobs = jobs}}).tally;
    const FindingGroup& group =
        tally.findings.at({.kind = FindingKind::nondeterminism, .subject = "levelsim"});
    EXPECT_EQ(group.count, 3);
    EXPECT_EQ(group.example().run.seed, 97);
  }
}

TEST(Campaign, KeepsOnlyTheSeedOfALongRunUnlessAFindingNeedsItsChoices) {
  for (const bool fails : {false, true}) {
    const ToyRunner runner([&](ChoiceSource& choices, RunOutcome& outcome) {
      for (int draw = 0; draw < 40'000; ++draw) outcome.run_result.digest += roll(choices);
      if (fails) add_finding(outcome, "long");
    });
    const CampaignPlan plan{.needs_choices = [](const Finding& /*finding*/) { return true; }};
    const RunRecord run = run_campaign(runner, plan).tally.first_run.value();
    EXPECT_EQ(run.tapes.draws(), fails ? 40'000 : 0);
    TapePlayer player(run.tapes);
    EXPECT_EQ(runner.run(player).run_result.digest, run.digest);
  }
}

TEST(Campaign, TheWatchdogEndsARunThatHangs) {
  const ToyRunner runner([](ChoiceSource& choices, RunOutcome&) {
    if (roll(choices) >= 90) pause();
  });
  const auto failure = run_campaign(runner, {.runs = 1000, .pool = {.watchdog = 400ms}}).failure;
  ASSERT_TRUE(failure);
  EXPECT_EQ(failure->task + 1, first_seed_rolling(90));
  EXPECT_THAT(failure->message, HasSubstr("hung"));
}

}  // namespace
}  // namespace levelsim
