#include "levelsim/memory_ledger.h"

#include <gtest/gtest.h>

#include "instant_host.h"

namespace levelsim {
namespace {

using Garbage = EngineRules::Garbage;

World two_rooms_that_share_a_rock(Garbage garbage) {
  World world = row_of_rooms(2);
  const AssetId rock = world.assets.add({.memory = 50_MB});
  for (Scene& scene : world.scenes) {
    scene.memory = 10_MB;
    scene.assets = {rock};
  }
  world.engine.garbage = garbage;
  return world;
}

TEST(MemoryLedger, AnAssetIsHeldOnceAndTheEngineDecidesWhatAnUnloadFrees) {
  for (const auto& [garbage, left] :
       {std::pair{Garbage::nothing, 0_MB}, {Garbage::assets, 50_MB}, {Garbage::scenes, 70_MB}}) {
    const World world = two_rooms_that_share_a_rock(garbage);
    MemoryLedger memory(world);
    for (const SceneId scene : world.scenes.ids()) {
      memory.claim(scene);
      memory.arrive(scene);
    }
    EXPECT_EQ(memory.used(), 70_MB);
    for (const SceneId scene : world.scenes.ids()) memory.release(scene, true);
    EXPECT_EQ(memory.used(), left);
    EXPECT_EQ(memory.has_garbage(), left > 0_MB);
    EXPECT_EQ(memory.sweep(), left);
    EXPECT_EQ(memory.used(), 0_MB);
  }
}

TEST(MemoryLedger, GarbageThatIsWantedAgainCostsNothingAndSurvivesTheSweep) {
  const World world = two_rooms_that_share_a_rock(Garbage::scenes);
  MemoryLedger memory(world);
  memory.claim(world.start);
  memory.arrive(world.start);
  memory.release(world.start, true);
  EXPECT_EQ(memory.cost_of(world.start), 0_MB);
  memory.claim(world.start);
  EXPECT_FALSE(memory.has_garbage());
  EXPECT_EQ(memory.sweep(), 0_MB);
  EXPECT_EQ(memory.used(), 60_MB);
}

TEST(MemoryLedger, AReadThatCameToNothingLeavesNoGarbage) {
  const World world = two_rooms_that_share_a_rock(Garbage::scenes);
  MemoryLedger memory(world);
  memory.claim(world.start);
  memory.release(world.start, false);
  EXPECT_EQ(memory.used(), 0_MB);
}

}  // namespace
}  // namespace levelsim
