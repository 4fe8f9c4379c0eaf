#include "flow/levels.h"

#include <gtest/gtest.h>

namespace levelsim::core {
namespace {

using Direction = PlacementSettings::Direction;

TEST(Placement, PutsTheNewLevelBesideTheOldWithItsBottomOnTheGround) {
  const Box old{{10, 0, 0}, {110, 100, 30}}, next{{-5, -20, -5}, {45, 60, 25}};
  EXPECT_EQ(offset_beside({Direction::plus_y, 50}, old, next), (Point{0, 170, 5}));
  EXPECT_EQ(offset_beside({Direction::minus_y, 50}, old, next), (Point{0, -110, 5}));
  EXPECT_EQ(offset_beside({Direction::plus_x, 50}, old, next), (Point{165, 0, 5}));
  EXPECT_EQ(offset_beside({Direction::minus_x, 50}, old, next), (Point{-85, 0, 5}));
}

TEST(Placement, LeavesAFlatLevelAtItsHeightAndAFirstOneWhereItIs) {
  EXPECT_EQ(offset_beside({}, Box::flat(0, 0, 9, 9), Box::flat(0, 0, 9, 9)), (Point{0, 9, 0}));
  EXPECT_EQ(offset_beside({}, std::nullopt, {{1, 2, 3}, {9, 9, 9}}), (Point{0, 0, -3}));
}

TEST(Placement, RoundingNeverMakesLevelsOverlap) {
  for (int tenths = 1; tenths < 500; ++tenths) {
    const Box old = Box::flat(0, -1, 1, tenths * 0.1), next = Box::flat(0, -77.7, 1, 1);
    EXPECT_GE(next.moved(offset_beside({}, old, next)).min.y, old.max.y);
  }
}

}  // namespace
}  // namespace levelsim::core
