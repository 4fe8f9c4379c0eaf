#include "sim/search/explore/explore.h"

#include <gmock/gmock.h>

namespace levelsim {
namespace {

using testing::ElementsAre;

// What `play` returns in each run, in order.
std::vector<std::string> enumerate(Enumerator& choices, const std::function<std::string()>& play) {
  std::vector<std::string> runs;
  do {
    runs.push_back(play());
  } while (choices.advance());
  return runs;
}

std::string digit_from(ChoiceSource& choices, const char* stream, const char* label, std::uint64_t count) {
  return std::to_string(choices.below(choices.stream(stream), label, count));
}

TEST(Enumerator, WalksAnUnevenTreeDepthFirstAndSkipsImpossibleAnswers) {
  Enumerator choices({});
  const auto play = [&] {
    constexpr std::array<std::uint64_t, 5> weights{0, 3, 0, 1, 0};
    const std::string first = digit_from(choices, "scenario", "int", 3);
    return first != "1" ? first
                        : first + std::to_string(choices.weighted(choices.stream("roam"), "action", weights));
  };
  EXPECT_THAT(enumerate(choices, play), ElementsAre("0", "11", "13", "2"));
  EXPECT_EQ(choices.reach().deepest, 2);
  EXPECT_EQ(choices.reach().open_choices, 0);
}

TEST(Enumerator, TriesOnlyTheEndsOfAWideRangeButEveryOrder) {
  Enumerator choices({.width = 2});
  const auto play = [&] {
    const std::string first = digit_from(choices, "scenario", "int", 9);
    return first + digit_from(choices, "order", "next", 3);
  };
  EXPECT_THAT(enumerate(choices, play), ElementsAre("00", "01", "02", "80", "81", "82"));
  ASSERT_EQ(choices.reach().narrowed.size(), 1);
  EXPECT_EQ(choices.reach().narrowed[0].count, 9);
}

TEST(Enumerator, BoundsFaultsAndHoldsTheMachinesRanges) {
  Enumerator choices({.depth = 1, .max_faults = 1});
  const auto play = [&] {
    std::string run = digit_from(choices, "disk", "jitter", 1000);
    for (const char* fault : {"fault.silent", "fault.late"}) {
      run += digit_from(choices, fault, "strikes", 2);
      if (run.back() == '1') run += ":" + digit_from(choices, fault, "strength", 6) + " ";
    }
    return run;
  };
  EXPECT_THAT(enumerate(choices, play), ElementsAre("000", "001:0 ", "001:5 ", "01:0 0", "01:5 0"));
  EXPECT_THAT(choices.reach().held.values, ElementsAre(true, true, false));
  EXPECT_TRUE(choices.reach().narrowed.empty());
}

TEST(Enumerator, EndsALoopThatWaitsForAWildAnswerPastTheDepth) {
  Enumerator choices({.depth = 2});
  const auto play = [&] {
    int tries = 1;
    while (digit_from(choices, "scenario", "chance", 2) == "0") ++tries;
    return tries > 2 ? "many" : std::to_string(tries);
  };
  EXPECT_THAT(enumerate(choices, play), ElementsAre("many", "2", "1"));
  EXPECT_GT(choices.reach().deepest, 2);
}

TEST(Enumerator, TakesAStateForARepeatOnlyAfterTheSameOtherAnswers) {
  Enumerator choices({});
  const auto play = [&] {
    if (choices.is_repeat(1)) return std::string("pruned on the way back");
    std::string run = digit_from(choices, "scenario", "int", 2);
    run += digit_from(choices, "order", "next", 2);
    return choices.is_repeat(2) ? run + " pruned" : run;
  };
  EXPECT_THAT(enumerate(choices, play), ElementsAre("00", "01 pruned", "10", "11 pruned"));
}

TEST(Enumerator, RefusesARunThatDoesNotRepeatItself) {
  Enumerator choices({});
  digit_from(choices, "scenario", "int", 3);
  ASSERT_TRUE(choices.advance());
  EXPECT_THROW(digit_from(choices, "scenario", "int", 4), std::logic_error);
  ASSERT_TRUE(choices.advance());
  EXPECT_THROW(choices.advance(), std::logic_error);
}

}  // namespace
}  // namespace levelsim
