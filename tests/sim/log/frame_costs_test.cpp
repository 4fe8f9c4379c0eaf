#include "sim/log/frame_costs.h"

#include <gtest/gtest.h>

#include <set>

namespace levelsim {
namespace {

TEST(FrameCosts, EverNewCostsFallIntoFewButStayOnTheirSideOfTheBudget) {
  constexpr Duration budget = 50'001us;
  logs::FrameCosts costs;
  std::set<Duration> kept;
  for (Duration cost = 1us; cost <= 100ms; cost += 1us) {
    ev::Frames frames{.count = 1, .cost = cost};
    costs.coarsen(frames, budget);
    kept.insert(frames.cost);
    ASSERT_TRUE(frames.cost <= cost && frames.cost >= cost - cost / 1000) << cost.count();
    ASSERT_EQ(frames.cost > budget, cost > budget);
    ASSERT_TRUE(cost > 30ms || frames.cost == cost);
  }
  EXPECT_LT(kept.size(), logs::FrameCosts::most_exact + 2000);
  FrameStats statistics;
  costs.correct(statistics);
  EXPECT_EQ(statistics.worst.cost, 100ms);
}

}  // namespace
}  // namespace levelsim
