#include "sim/check/sparse.h"

#include <gtest/gtest.h>

namespace levelsim::check {
namespace {

TEST(Sparse, KeepsItsValuesAsItGrowsAndForgetsThemWhenCleared) {
  Sparse<SceneId, std::size_t> values;
  values.touch({}) = 7;
  for (std::size_t i = 0; i < 100; ++i) values.touch(SceneId(i * 37 % 101)) = i;
  EXPECT_EQ(values[{}], 7U);
  for (std::size_t i = 0; i < 100; ++i) EXPECT_EQ(values[SceneId(i * 37 % 101)], i);
  EXPECT_EQ(values[SceneId(5000)], 0U);

  values.clear();
  EXPECT_TRUE(values.empty());
  EXPECT_EQ(values[SceneId(37)], 0U);
}

}  // namespace
}  // namespace levelsim::check
