#include <gmock/gmock.h>

#include "tests/sim/runtime/machine/bench_machine.h"

namespace levelsim {
namespace {

TEST(FrameMeter, AFrameLastsItsBudgetOrItsCostAndWithVsyncAWholeNumberOfBudgets) {
  for (const bool vsync : {false, true}) {
    WorldFile file = three_scenes();
    file.platform.frame.vsync = vsync;
    BenchMachine machine(file);
    machine.hardware.frames.charge(scene_a, WorkKind::objects, 1, 10ms);
    EXPECT_EQ(machine.next_frame(), 20ms);
    machine.hardware.frames.charge(scene_a, WorkKind::objects, 1, 11ms);
    EXPECT_EQ(machine.next_frame(), vsync ? 40ms : 21ms);
  }
}

TEST(FrameMeter, LikeFramesMakeOneSpanAndAHitchIsReportedAtOnce) {
  BenchMachine machine(three_scenes());
  machine.run_for(60ms);
  machine.hardware.frames.end_idle_frames(100);
  machine.hardware.frames.charge(scene_a, WorkKind::objects, 1, 50ms);
  machine.next_frame();
  EXPECT_THAT(machine.spans, testing::ElementsAre(testing::Pair(103, 10ms), testing::Pair(1, 60ms)));
}

TEST(FrameMeter, FramesThatFitWhateverTheirBaseStayOneSpan) {
  WorldFile file = three_scenes();
  file.platform.frame.spread = 2ms;
  BenchMachine machine(file);
  EXPECT_EQ(machine.hardware.frames.next_long_idle_frame(), never);
  machine.run_for(2s);
  machine.hardware.frames.flush();
  EXPECT_THAT(machine.spans, testing::ElementsAre(testing::Pair(100, 10ms)));
}

}  // namespace
}  // namespace levelsim
