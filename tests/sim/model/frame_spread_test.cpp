#include "sim/model/frame_spread.h"

#include <gtest/gtest.h>

#include <set>

namespace levelsim {
namespace {

TEST(FrameSpread, OneCycleOfFramesTakesEveryStepOnce) {
  for (const Duration most : std::initializer_list<Duration>{0us, 1us, 7us, 199us, 1ms, 3200us, 1s}) {
    const FrameSpread spread(most);
    std::set<Duration> taken;
    for (std::int64_t frame = 0; frame < spread.steps(); ++frame) taken.insert(spread.of_frame(1000 + frame));
    EXPECT_EQ(std::ssize(taken), spread.steps());
    EXPECT_LE(spread.steps(), 401);
    EXPECT_EQ(*taken.begin(), -most);
    EXPECT_EQ(*taken.rbegin(), most);
  }
}

}  // namespace
}  // namespace levelsim
