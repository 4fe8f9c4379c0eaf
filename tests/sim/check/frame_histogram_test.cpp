#include "sim/check/frame_histogram.h"

#include <gtest/gtest.h>

namespace levelsim::check {
namespace {

TEST(FrameHistogram, SpansCountAsTheirFramesOneByOne) {
  FrameHistogram histogram;
  std::map<Duration, std::int64_t> one_by_one;
  std::int64_t first = 0;
  for (const std::int64_t count : {1, 7, 200, 201, 150, 1000, 3}) {
    for (const Duration most : {1ms, 1ms, 0ms, 2ms}) {
      const ev::Frames span{.count = count, .cost = 10ms + count * 10us, .spread = most, .first = first};
      histogram.add(span);
      Duration costliest{};
      for (; first < span.first + count; ++first) {
        const Duration cost = span.cost + FrameSpread(most).of_frame(first);
        ++one_by_one[cost];
        costliest = std::max(costliest, cost);
      }
      EXPECT_EQ(CostliestFrame(span).frame.cost, costliest);
    }
  }
  EXPECT_EQ(histogram.take(), one_by_one);
}

}  // namespace
}  // namespace levelsim::check
