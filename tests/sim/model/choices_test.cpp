#include "sim/model/choices.h"

#include <gmock/gmock.h>

namespace levelsim {
namespace {

// Gives the last possible answer, and notes how many there were.
struct LastAnswer final : ChoiceSource {
  StreamId stream(std::string_view /*name*/) override { return {}; }
  std::uint64_t answer(const Question& question) override {
    counts.push_back(question.count);
    return question.count - 1;
  }

  std::vector<std::uint64_t> counts;
};

TEST(Choices, NothingIsAskedWhenOnlyOneAnswerIsPossible) {
  LastAnswer source;
  const std::uint64_t weights[]{0, 5, 0};
  EXPECT_EQ(source.below({}, "", 1), 0U);
  EXPECT_EQ(source.between({}, "", -7, -7), -7);
  EXPECT_FALSE(source.chance({}, "", Chance::of(0)));
  EXPECT_TRUE(source.chance({}, "", Chance::of(1)));
  EXPECT_EQ(source.weighted({}, "", weights), 1U);
  EXPECT_THAT(source.counts, testing::IsEmpty());
}

TEST(Choices, ARangeIncludesBothEndsAndDoesNotOverflow) {
  LastAnswer source;
  EXPECT_EQ(source.between({}, "", -2, 3), 3);
  EXPECT_EQ(source.between({}, "", INT64_MIN, INT64_MAX), INT64_MAX - 1);
  EXPECT_TRUE(source.chance({}, "", Chance::of(1e-9)));
  EXPECT_THAT(source.counts, testing::ElementsAre(6U, UINT64_MAX, 2U));
}

TEST(Choices, AChanceIsRoundedToTheNearestBillionth) {
  EXPECT_EQ(Chance::of(0.29).per_billion, 290'000'000U);
  EXPECT_FALSE(Chance::of(4e-10));
  EXPECT_TRUE(Chance::of(6e-10));
}

}  // namespace
}  // namespace levelsim
