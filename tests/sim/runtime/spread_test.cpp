#include "tests/sim/runtime/rehearsal.h"

namespace levelsim {
namespace {

class Spread : public Rehearsal {
 protected:
  // Stands still for 201 frames of 20 ms, fifty times over, with and without skipping.
  void idle(const std::string& frame) {
    sets = {"platform.frame=" + frame, "platform.costs={object: 0s}"};
    playing_time = 201s;
    options.skip_idle_frames = false;
    rehearse([](Simulation& /*simulation*/) {});
    const std::uint64_t stepped = run_result.digest;
    options.skip_idle_frames = true;
    rehearse([](Simulation& /*simulation*/) {});
    EXPECT_EQ(run_result.digest, stepped);
  }

  double share_over_budget() const {
    std::int64_t frames = 0;
    for (const auto& [cost, count] : run_result.frames.histogram) frames += count;
    return static_cast<double>(run_result.frames.over_budget) / static_cast<double>(frames);
  }
};

TEST_F(Spread, IdleFramesAreSpreadEvenly) {
  idle("{rate: 50, base: 10ms, spread: 2ms}");
  const std::map<Duration, std::int64_t>& histogram = run_result.frames.histogram;
  ASSERT_EQ(histogram.size(), 201);
  EXPECT_EQ(histogram.begin()->first, 8ms);
  EXPECT_EQ(run_result.frames.worst.cost, 12ms);
  for (const auto& [cost, count] : histogram) EXPECT_NEAR(static_cast<double>(count), 50, 1);
  EXPECT_TRUE(run_result.findings.empty());
}

TEST_F(Spread, IdleFramesHitchAsOftenAsTheirBaseIsOverBudget) {
  for (const std::string vsync : {"false", "true"}) {
    idle("{rate: 50, base: 19ms, spread: 2ms, vsync: " + vsync + "}");
    EXPECT_NEAR(share_over_budget(), 50.0 / 201, 0.001);
    EXPECT_EQ(run_result.frames.worst.cost, 21ms);
    idle("{rate: 50, base: 21ms, spread: 2ms, vsync: " + vsync + "}");
    EXPECT_NEAR(share_over_budget(), 150.0 / 201, 0.001);
    ASSERT_EQ(run_result.findings.size(), 1);
    EXPECT_EQ(run_result.findings[0].amount, 23ms);
  }
}

}  // namespace
}  // namespace levelsim
