#include <gtest/gtest.h>

#include "tests/sim/runtime/machine/bench_machine.h"

namespace levelsim {
namespace {

std::int64_t objects_within(WorkMeter& meter, Duration limit, std::int64_t batch,
                            Step pool = Step::activate) {
  return meter.perform({scene_a, Step::activate, {1000}, limit, batch, pool}).value_or(Counts{}).objects;
}

TEST(WorkMeter, AHardBudgetTakesWhatFitsAndASoftOneOvershootsByABatch) {
  for (const bool soft : {false, true}) {
    WorldFile file = three_scenes();
    file.world.engine.soft_budgets = soft;
    BenchMachine machine(file);
    WorkMeter meter(machine.hardware);
    EXPECT_EQ(objects_within(meter, 4ms, 30), soft ? 420 : 390);
    EXPECT_EQ(objects_within(meter, 4ms, 30), 0);
    EXPECT_EQ(objects_within(meter, 1ms, 10, Step::tear_down), 100);
  }
}

TEST(WorkMeter, TheFirstWorkOfAFrameGetsABatchThatDoesNotFit) {
  BenchMachine machine(three_scenes());
  WorkMeter meter(machine.hardware);
  EXPECT_EQ(objects_within(meter, 1ms, 1000), 1000);
  meter.begin_frame();
  EXPECT_EQ(objects_within(meter, 1ms, 1), 100);
}

TEST(WorkMeter, CostCanGrowWithWhatIsResident) {
  WorldFile file = three_scenes();
  file.platform.costs.doubles_at = 1000;
  BenchMachine machine(file);
  WorkMeter meter(machine.hardware);
  for (const Duration expected : {25ms, 35ms, 45ms}) {
    meter.perform({scene_a, Step::activate, {1000}});
    EXPECT_EQ(machine.next_frame(), expected);
  }
}

TEST(WorkMeter, UpkeepLastsAsLongAsWhatIsActive) {
  WorldFile file = three_scenes();
  file.platform.costs = {.doubles_at = 1000, .collider_upkeep = 10us, .body_upkeep = 100us};
  BenchMachine machine(file);
  WorkMeter meter(machine.hardware);
  meter.perform({scene_a, Step::activate, {1000, 0, 500, 50}});
  EXPECT_EQ(machine.next_frame(), 30ms);
  EXPECT_EQ(machine.hardware.frames.idle_length(), 30ms);
  meter.perform({scene_a, Step::tear_down, {0, 0, 0, 40}});
  EXPECT_EQ(machine.next_frame(), 22ms);
  const WorkMeter after_a_power_cut(machine.hardware);
  EXPECT_EQ(machine.next_frame(), 20ms);
}

TEST(WorkMeter, ASliceIsPaidOnceAFrameAndATableAsItDoubles) {
  WorldFile file = three_scenes();
  file.platform.costs = {.slice = 20ms, .regrow = 10us, .regrow_at = 300};
  BenchMachine machine(file);
  WorkMeter meter(machine.hardware);
  for (const Duration expected : {33ms, 36ms, 42ms, 30ms}) {
    meter.begin_frame();
    for (const Step step : {Step::activate, Step::tear_down, Step::activate})
      meter.perform({scene_a, step, {400}});
    EXPECT_EQ(machine.next_frame(), expected);
  }
}

}  // namespace
}  // namespace levelsim
