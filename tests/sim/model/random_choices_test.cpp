#include "sim/model/random_choices.h"

#include <gmock/gmock.h>

namespace levelsim {
namespace {

// Saved seeds depend on these numbers.
TEST(RandomChoices, TheGeneratorIsSplitMix64) {
  Generator generator(0);
  EXPECT_EQ(generator.next(), 0xe220a8397b1dcdafU);
  EXPECT_EQ(generator.next(), 0x6e789e6aa1b965f4U);
}

TEST(RandomChoices, AStreamDependsOnlyOnTheSeedAndItsName) {
  const auto draw = [](RandomChoices& choices, const char* name) {
    return choices.below(choices.stream(name), "", UINT64_MAX);
  };
  RandomChoices alone(7), busy(7), other(8);
  const std::uint64_t first = draw(alone, "disk");
  EXPECT_NE(draw(busy, "faults"), first);
  EXPECT_EQ(draw(busy, "disk"), first);
  EXPECT_NE(draw(other, "disk"), first);
  EXPECT_NE(draw(alone, "disk"), first);
}

TEST(RandomChoices, AnswersComeAtTheirOdds) {
  RandomChoices choices(1);
  const StreamId stream = choices.stream("test");
  const std::uint64_t weights[]{1, 0, 3};
  std::array<int, 3> even{}, weighted{};
  for (int i = 0; i < 6000; ++i) {
    ++even.at(choices.below(stream, "", 3));
    ++weighted.at(choices.weighted(stream, "", weights));
  }
  for (const int count : even) EXPECT_NEAR(count, 2000, 150);
  EXPECT_NEAR(weighted[0], 1500, 150);
  EXPECT_EQ(weighted[1], 0);
}

}  // namespace
}  // namespace levelsim
