#include "sim/runtime/machine/base_cost.h"

#include <gtest/gtest.h>

#include <set>

#include "sim/model/random_choices.h"

namespace levelsim {
namespace {

TEST(BaseCost, CoversTheSpreadInFewStepsAndIsNeverNegative) {
  const std::array<Duration, 3> cases[] = {{0ms, 4ms, 4ms}, {1ms, 3ms, 5ms}, {9ms, 0ms, 8ms}};
  for (const auto& [spread, least, most] : cases) {
    RandomChoices choices(1);
    std::set<Duration> drawn;
    for (int frame = 0; frame < 5000; ++frame)
      drawn.insert(draw_base({.base = 4ms, .spread = spread}, choices));
    EXPECT_EQ(*drawn.begin(), least);
    EXPECT_EQ(*drawn.rbegin(), most);
    EXPECT_LE(drawn.size(), 401U);
  }
}

}  // namespace
}  // namespace levelsim
