#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <csignal>

#include "sim/base/input_error.h"
#include "sim/model/random_choices.h"
#include "sim/search/shrink/shrink.h"
#include "sim/search/tape/tape_player.h"
#include "tests/sim/search/toy_runner.h"

namespace levelsim {
namespace {

using testing::ElementsAre;

// The first run from `seed` on that finds "bug".
Example first_bug(const Runner& runner, std::uint64_t seed) {
  for (;; ++seed) {
    RandomChoices choices(seed);
    if (auto example = example_of({.subject = "bug"}, runner.run(choices), {.seed = seed})) return *example;
  }
}

// Shrinks several runs, and checks that each result is a run that has the bug.
std::vector<RunRecord> shrunk_runs(const ToyRunner::Game& game) {
  const ToyRunner runner(game);
  std::vector<RunRecord> runs;
  for (const std::uint64_t seed : {1, 1000, 2000}) {
    const Example example = shrink(runner, first_bug(runner, seed));
    TapePlayer player(example.run.tapes);
    EXPECT_TRUE(example_of({.subject = "bug"}, runner.run(player), {}));
    EXPECT_EQ(player.unused() + player.improvised(), 0);
    runs.push_back(example.run);
  }
  return runs;
}

// Calls `step` for as long as the stream wants to continue.
void take_steps(ChoiceSource& choices, RunOutcome& outcome, StreamId stream,
                const std::function<void()>& step) {
  while (true) {
    choices.mark_step(stream);
    if (!choices.chance(stream, "continue?", Chance::of(0.9))) return;
    ++outcome.run_result.steps;
    step();
  }
}

TEST(Shrink, DeletesUnmarkedDrawsThatOnlyGoTogether) {
  const auto third_restart_in_third_level = [](ChoiceSource& choices, RunOutcome& outcome) {
    const StreamId stream = choices.stream("scenario");
    for (int level = 0, restarts = 0; choices.chance(stream, "chance", Chance::of(0.97));) {
      ++outcome.run_result.steps;
      restarts = choices.chance(stream, "chance", Chance::of(0.2)) ? restarts + 1 : 0;
      if (restarts == 0) level = (level + 1) % 3;
      if (level == 2 && restarts == 3) return add_finding(outcome, "bug");
    }
  };
  for (const RunRecord& run : shrunk_runs(third_restart_in_third_level)) EXPECT_EQ(run.steps, 5);
}

TEST(Shrink, HoldsTheIdentityFixed) {
  const auto game = [](ChoiceSource& choices, RunOutcome& outcome) {
    add_finding(outcome, choices.below(choices.stream("s"), "n", 30) >= 17 ? "bug" : "another");
  };
  for (const RunRecord& run : shrunk_runs(game)) EXPECT_THAT(values_of(run.tapes, "s"), ElementsAre(17));
}

TEST(Shrink, DoesNotBlameAFaultForABugThatNeededNone) {
  const auto game = [](ChoiceSource& choices, RunOutcome& outcome) {
    const std::uint64_t value = choices.below(choices.stream("s"), "n", 1000);
    add_finding(outcome, "bug");
    outcome.run_result.findings.back().injected = value < 3;
  };
  for (const RunRecord& run : shrunk_runs(game)) EXPECT_THAT(values_of(run.tapes, "s"), ElementsAre(3));
}

TEST(Shrink, ShortensALoopWhoseLengthIsDrawnFirst) {
  const auto game = [](ChoiceSource& choices, RunOutcome& outcome) {
    const StreamId stream = choices.stream("s");
    bool armed = false;
    for (auto left = choices.below(stream, "length", 40); left > 0; --left) {
      ++outcome.run_result.steps;
      const auto action = choices.below(stream, "action", 10);
      armed |= action == 7;
      if (armed && action == 9 && left == 1) add_finding(outcome, "bug");
    }
  };
  for (const RunRecord& run : shrunk_runs(game)) EXPECT_THAT(values_of(run.tapes, "s"), ElementsAre(2, 7, 9));
}

TEST(Shrink, MergesTheWaitsOfDeletedSteps) {
  const auto late_action = [](ChoiceSource& choices, RunOutcome& outcome) {
    const StreamId stream = choices.stream("p1");
    std::uint64_t now = 0;
    take_steps(choices, outcome, stream, [&] {
      now += choices.below(stream, "wait", 1000);
      if (choices.below(stream, "action", 3) == 2 && now >= 2900 && now < 2950) add_finding(outcome, "bug");
    });
  };
  for (const RunRecord& run : shrunk_runs(late_action)) EXPECT_EQ(run.steps, 3);
}

TEST(Shrink, KeepsAFaultWithItsOpportunityWhileDeletingEarlierOnes) {
  const auto game = [](ChoiceSource& choices, RunOutcome& outcome) {
    const StreamId player = choices.stream("p1"), fault = choices.stream("fault");
    take_steps(choices, outcome, player, [&] {
      const auto action = choices.below(player, "action", 5);
      // More opportunities than any block that the fault's own stream would lose at a guess.
      for (int opportunity = 0; opportunity < 11; ++opportunity) {
        choices.mark_step(fault);
        const bool strikes = choices.chance(fault, "strikes", Chance::of(0.01));
        if (strikes && action == 4 && opportunity == 10) add_finding(outcome, "bug");
      }
    });
  };
  for (const RunRecord& run : shrunk_runs(game)) EXPECT_EQ(run.steps, 1);
}

TEST(Shrink, MovesWhatMattersToTheFirstPlayer) {
  const auto game = [](ChoiceSource& choices, RunOutcome& outcome) {
    const auto players = choices.between(choices.stream("roam"), "players", 1, 4);
    for (int player = 1; player <= players; ++player) {
      ++outcome.run_result.steps;
      const StreamId stream = choices.stream("p" + std::to_string(player));
      take_steps(choices, outcome, stream, [&] {
        if (choices.below(stream, "action", 500) == 499) add_finding(outcome, "bug");
      });
    }
  };
  for (const RunRecord& run : shrunk_runs(game)) EXPECT_EQ(run.steps, 2);
}

TEST(Shrink, SurvivesScriptsThatFailOrLoopOnTameChoices) {
  const auto game = [](ChoiceSource& choices, RunOutcome& outcome) {
    const StreamId stream = choices.stream("s");
    if (choices.below(stream, "divisor", 1'000'000) == 0) throw InputError("division by zero");
    while (choices.below(stream, "die", 6) != 5) ++outcome.run_result.steps;
    add_finding(outcome, "bug");
  };
  for (const RunRecord& run : shrunk_runs(game)) EXPECT_THAT(values_of(run.tapes, "s"), ElementsAre(1, 5));
}

TEST(Shrink, StaysWithinItsLimits) {
  int runs = 0;
  const ToyRunner runner([&](ChoiceSource& choices, RunOutcome& outcome) {
    ++runs;
    outcome.work = 1000;
    for (int i = 0; i < 50; ++i) {
      if (choices.below(choices.stream("s"), "n", 1'000'000) < 1000) return;
    }
    add_finding(outcome, "bug");
  });
  const Example example = first_bug(runner, 1);
  runs = 0;
  shrink(runner, example, {.runs = 20});
  EXPECT_EQ(runs, 20);
  runs = 0;
  shrink(runner, example, {.work = 5000});
  EXPECT_EQ(runs, 5);
}

TEST(Shrink, CutsTheTailsOfAllStreamsInAFewRuns) {
  const ToyRunner runner([](ChoiceSource& choices, RunOutcome& outcome) {
    for (int round = 0; round < 64; ++round) {
      for (int player = 0; player < 16; ++player) {
        const auto action = choices.below(choices.stream(std::to_string(player)), "action", 1'000'000);
        outcome.run_result.steps += action != 0 ? 1 : 0;
      }
      if (round == 1 && outcome.run_result.steps == 32) add_finding(outcome, "bug");
    }
  });
  EXPECT_LE(shrink(runner, first_bug(runner, 1), {.runs = 10}).run.steps, 36);
}

// Takes a step a second for an hour, and has its finding at the `nth` action that is not tame.
class HourRunner final : public Runner {
 public:
  HourRunner(int nth, int nth_if_stopped) : nth_(nth), nth_if_stopped_(nth_if_stopped) {}
  const World& world() const override { return world_; }
  bool can_stop_early() const override { return true; }

  mutable int whole_runs = 0;

 private:
  RunOutcome play_and_judge(ChoiceSource& choices, const RunExtras& extras) const override {
    RunOutcome outcome{.is_partial = extras.until < Time(1h)};
    whole_runs += outcome.is_partial ? 0 : 1;
    const StreamId stream = choices.stream("p1");
    for (Time now; now < std::min(extras.until, Time(1h)); now += 1s) {
      ++outcome.work;
      choices.mark_step(stream);
      if (choices.below(stream, "action", 4) == 0) continue;
      if (++outcome.run_result.steps == (outcome.is_partial ? nth_if_stopped_ : nth_))
        outcome.run_result.findings.push_back({.kind = FindingKind::assertion, .subject = "bug", .at = now});
    }
    return outcome;
  }

  int nth_, nth_if_stopped_;
  World world_;
};

TEST(Shrink, PlaysLittleOfWhatFollowsTheFinding) {
  const HourRunner runner(20, 20);
  const Example example = shrink(runner, first_bug(runner, 1), {.work = 30'000});
  EXPECT_EQ(example.run.steps, 20);
  EXPECT_EQ(example.run.tapes.draws(), 3600);
  EXPECT_LT(runner.whole_runs, 10);
}

TEST(Shrink, BelievesOnlyAWholeRun) {
  const HourRunner runner(3, 1);
  EXPECT_EQ(shrink(runner, first_bug(runner, 1), {.runs = 100}).run.steps, 3);
}

TEST(Shrink, AnInterruptionKeepsWhatPartialRunsHaveFound) {
  const HourRunner runner(20, 20);
  std::int64_t guessed = INT64_MAX, told = 0;
  const Example example = shrink(runner, first_bug(runner, 1), {},
                                 {.before_run = [&] { return guessed > 25; },
                                  .on_simpler = [&](const Example& simpler) { told = simpler.run.steps; },
                                  .on_steps = [&](std::int64_t steps) { guessed = steps; }});
  EXPECT_LE(example.run.steps, 25);
  EXPECT_EQ(told, example.run.steps);
}

TEST(ShrinkAll, KeepsEveryExampleWhenAWorkerDies) {
  const ToyRunner runner([](ChoiceSource& choices, RunOutcome& outcome) {
    const auto value = choices.below(choices.stream("s"), "n", 1000);
    if (value == 1) (void)std::raise(SIGKILL);
    add_finding(outcome, "other");
    if (value > 0) add_finding(outcome, "bug");
  });
  const Example bug = first_bug(runner, 1);
  Example other = bug;
  other.finding.subject = "other";
  for (const int jobs : {1, 2}) {
    const std::vector<Shrunk> results = shrink_all(runner, {bug, other}, {.jobs = jobs});
    EXPECT_THAT(results.at(0).trouble, testing::HasSubstr("a worker died"));
    EXPECT_EQ(results[0].example.finding.subject, "bug");
    EXPECT_EQ(results.at(1).trouble, "");
    EXPECT_THAT(values_of(results[1].example.run.tapes, "s"), ElementsAre(0));
  }
}

}  // namespace
namespace {

TEST(ShrinkLimits, ManyFindingsOfOneKindShareTheWorkOfTen) {
  std::vector<Example> examples(100, {.finding = {FindingKind::late_scene}});
  examples.push_back({.finding = {FindingKind::soft_lock}});
  const std::vector<ShrinkLimits> limits = shrink_limits(examples);
  EXPECT_EQ(limits.front().work, ShrinkLimits().work / 10);
  EXPECT_EQ(limits.back().work, ShrinkLimits().work);
}

}  // namespace
}  // namespace levelsim
