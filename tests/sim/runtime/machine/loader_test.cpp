#include <gmock/gmock.h>

#include "tests/sim/runtime/machine/bench_machine.h"

namespace levelsim {
namespace {

using testing::ElementsAre;

TEST(Loader, AnEngineThatCannotCancelFinishesTheRead) {
  for (const bool cancels : {true, false}) {
    WorldFile file = three_scenes();
    file.world.engine.cancels_loads = cancels;
    BenchMachine machine(file);
    machine.run(cmd::Read{scene_a}, cmd::Read{scene_b}, cmd::CancelRead{scene_a});
    machine.run_for(1s);
    EXPECT_EQ(machine.story, (cancels ? std::vector<std::string>{"loaded b 120"}
                                      : std::vector<std::string>{"loaded a 120", "loaded b 220"}));
  }
}

TEST(Loader, ABlockingLoadStallsTheFrameAndInSomeEnginesWaitsForEveryRead) {
  for (const bool waits_for_all : {false, true}) {
    WorldFile file = three_scenes();
    file.world.engine.blocking_waits_for_all = waits_for_all;
    BenchMachine machine(file);
    machine.run(cmd::Read{scene_a}, cmd::Read{scene_b}, cmd::AwaitRead{scene_a});
    EXPECT_EQ(machine.engine.state(scene_a), SceneState::loaded);
    EXPECT_EQ(machine.next_frame(), waits_for_all ? 230ms : 120ms);
  }
}

TEST(Loader, AHeldSceneBlocksASingleQueueUntilWorkOnItStarts) {
  WorldFile file = three_scenes();
  file.world.engine.single_queue = true;
  BenchMachine machine(file);
  machine.run(cmd::Read{scene_c}, cmd::Read{scene_a, true}, cmd::Read{scene_b});
  machine.run_for(1s);
  machine.run(cmd::Unload{scene_c});
  machine.run_for(1s);
  EXPECT_THAT(machine.story, ElementsAre("loaded c 120", "loaded a 240"));
  machine.run(cmd::Work{scene_a, Step::activate, {1}});
  machine.run_for(1s);
  EXPECT_THAT(machine.story, ElementsAre("loaded c 120", "loaded a 240", "loaded b 2120", "unloaded c 2120"));
}

TEST(Loader, ABlockingLoadForcesAHeldSceneThrough) {
  WorldFile file = three_scenes();
  file.world.engine.single_queue = true;
  BenchMachine machine(file);
  machine.run(cmd::Read{scene_a, true}, cmd::Read{scene_b}, cmd::AwaitRead{scene_b});
  EXPECT_THAT(machine.story, ElementsAre("loaded a 0", "loaded b 0"));
  EXPECT_EQ(machine.next_frame(), 230ms);
}

TEST(Loader, TheMainThreadsShareKeepsToItsOwnBudget) {
  WorldFile file = three_scenes();
  file.platform.costs.load = 20us;
  file.world.engine.load_budget = 5ms;
  BenchMachine machine(file);
  machine.run(cmd::Read{scene_a});
  machine.run_for(1s);
  EXPECT_THAT(machine.story, ElementsAre("loaded a 180"));
  EXPECT_THAT(machine.spans, ElementsAre(testing::Pair(6, 10ms), testing::Pair(4, 15ms)));
}

TEST(Loader, AnUncollectedSceneIsUsedAgainWithoutARead) {
  for (const bool swept : {false, true}) {
    WorldFile file = three_scenes();
    file.world.engine.garbage = EngineRules::Garbage::scenes;
    BenchMachine machine(file);
    machine.run(cmd::Read{scene_a});
    machine.run_for(1s);
    machine.run(cmd::Unload{scene_a});
    if (swept) machine.run(cmd::Sweep{});
    machine.run(cmd::Read{scene_a});
    machine.run_for(1s);
    EXPECT_EQ(machine.story.back(), swept ? "loaded a 1120" : "loaded a 1020");
  }
}

TEST(Loader, ASharedAssetIsReadOnceByWhicheverReadIsLeftToBringIt) {
  for (const bool cancelled : {false, true}) {
    WorldFile file = three_scenes();
    const AssetId rock = file.world.assets.add({.size = 50_MB});
    for (Scene& scene : file.world.scenes) scene.assets = {rock};
    BenchMachine machine(file);
    machine.run(cmd::Read{scene_a}, cmd::Read{scene_b});
    if (cancelled) machine.run(cmd::CancelRead{scene_a});
    machine.run_for(1s);
    EXPECT_EQ(machine.story.back(), cancelled ? "loaded b 620" : "loaded b 720");
  }
}

TEST(Loader, ASweepCostsByWhatIsAliveEvenIfItFreesNothing) {
  WorldFile file = three_scenes();
  file.platform.costs.sweep = 10us;
  BenchMachine machine(file);
  machine.run(cmd::Read{scene_a}, cmd::Read{scene_b});
  machine.run_for(1s);
  machine.run(cmd::Sweep{});
  EXPECT_EQ(machine.next_frame(), 30ms);
}

}  // namespace
}  // namespace levelsim
