#include <gtest/gtest.h>

#include "bench/scoreboard/options.h"
#include "bench/scoreboard/score.h"
#include "bench/scoreboard/uniform_lane.h"
#include "sim/base/input_error.h"

namespace levelsim::scoreboard {
namespace {

Options options_from(const std::vector<std::string_view>& words) { return parse_options(words); }

TEST(Twins, EachBrokenOneIsFound) {
  for (const Bug& bug : planted_bugs()) {
    if (bug.is_deep) continue;  // together they take many seconds
    // This one may take the fuzzer thousands of runs. A hunt stops at its first find.
    const std::int64_t most_runs = bug.name == "save_checksum" ? 200'000 : 1000;
    EXPECT_TRUE(hunt(broken_twin(bug), bug, Strategy::fuzzer, 1, {.runs = most_runs})) << bug.name;
  }
}

TEST(Twins, SteeringFindsADeepBugThatAsManyPlainSeedsMiss) {
  const Bug bug = options_from({"paused_quit_on_floor_four"}).bugs.at(0);
  const ScenarioRunner broken = broken_twin(bug);
  const Find find = hunt(broken, bug, Strategy::fuzzer, 1, {.runs = 20'000}).value();
  EXPECT_FALSE(hunt(broken, bug, Strategy::plain, 1, {.runs = find.runs}));
}

TEST(Twins, EachFixedOneIsQuiet) {
  for (const std::string& name : fixed_twins_of(planted_bugs())) {
    for (const Strategy strategy : {Strategy::fuzzer, Strategy::uniform}) {
      for (const auto& [identity, group] : survey(fixed_twin(name), strategy, 5).findings)
        ADD_FAILURE() << name << ": " << group.example().finding.message;
    }
  }
}

TEST(Hunt, ASurveyCountsWhatAHuntStopsAt) {
  const Bug bug = options_from({"indivisible_step"}).bugs.at(0);
  const ScenarioRunner broken = broken_twin(bug);
  const Find find = hunt(broken, bug, Strategy::fuzzer, 1, {.runs = 10}).value();
  const FindingGroup group =
      survey(broken, Strategy::fuzzer, 10).findings.at(identity_of(find.example.finding));
  EXPECT_GT(group.count, 1);
  EXPECT_EQ(group.example().run.index + 1, find.runs);
}

TEST(Hunt, AnotherKindOrSubjectOrALateFindIsAMiss) {
  const Bug bug = options_from({"indivisible_step"}).bugs.at(0);
  Bug other_kind = bug, other_subject = bug;
  other_kind.kind = FindingKind::leak;
  other_subject.subject = "hall";
  EXPECT_EQ(score(bug, Strategy::fuzzer, 1, {.runs = 5}).found, 1);
  EXPECT_EQ(score(other_kind, Strategy::fuzzer, 1, {.runs = 5}).found, 0);
  EXPECT_EQ(score(other_subject, Strategy::fuzzer, 1, {.runs = 5}).found, 0);
  EXPECT_EQ(score(bug, Strategy::fuzzer, 1, {.cpu = -1ns}).found, 0);
}

TEST(Score, MissesCountAsLongerThanAnyFind) {
  EXPECT_EQ(median_of({9, 1, 5}, 3), 5);
  EXPECT_EQ(median_of({9, 1, 5}, 5), 9);
  EXPECT_EQ(median_of({9, 1, 5}, 6), std::nullopt);
  EXPECT_EQ(median_of({}, 0), std::nullopt);
}

TEST(UniformChoices, EvenOutAllOddsButThoseOfGoingOn) {
  UniformChoices choices(1);
  const StreamId stream = choices.stream("any");
  constexpr std::array<std::uint64_t, 3> weights{1, 0, Chance::certain};
  std::array<int, 3> actions{}, going_on{};
  for (int i = 0; i < 1000; ++i) {
    ++actions[choices.weighted(stream, "action", weights)];
    ++going_on[choices.weighted(stream, "go on", weights)];
  }
  EXPECT_NEAR(actions[0], 500, 60);
  EXPECT_EQ(actions[1], 0);
  EXPECT_EQ(going_on[2], 1000);
}

TEST(ScoreboardOptions, SelectBugsByTheirOwnNameOrTheirTwins) {
  const Options options = options_from({"gates", "--fixed-runs", "7", "short_write"});
  EXPECT_EQ(options.fixed_runs, 7);
  EXPECT_EQ(options.bugs.size(), 3U);
  EXPECT_EQ(fixed_twins_of(options.bugs), (std::vector<std::string>{"gates", "study"}));
  EXPECT_EQ(options_from({}).bugs.size(), planted_bugs().size());
}

TEST(ScoreboardOptions, RefuseMistakes) {
  const std::vector<std::vector<std::string_view>> mistakes{
      {"gatse"}, {"--campaign", "1"}, {"--campaigns"}, {"--campaigns", "-1"}, {"--cpu-ms", "1s"}};
  for (const auto& words : mistakes) EXPECT_THROW(parse_options(words), InputError) << words.back();
}

}  // namespace
}  // namespace levelsim::scoreboard
