#include "sim/search/shrink/shrink_all.h"

#include <gtest/gtest.h>

namespace levelsim {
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
