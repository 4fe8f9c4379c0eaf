#include "streaming/slicer.h"

#include <gmock/gmock.h>

#include "instant_host.h"

namespace levelsim::core {
namespace {

using Slices = std::vector<std::vector<Counts>>;  // by frame

World sliced_world(Counts counts, std::int64_t per_frame) {
  World world = row_of_rooms(2);
  for (Scene& scene : world.scenes) scene.counts = counts;
  world.streaming.activation = {Slicing::Mode::per_frame, per_frame};
  return world;
}

// The work of each frame in which there is any, from boot until all is quiet.
Slices slices_at_boot(World world) {
  InstantHost host(std::move(world));
  Slices frames;
  for (int frame = 0; frame < 20; ++frame) {
    std::vector<Counts> slices;
    for (const cmd::Work& work : only<cmd::Work>(host.frame())) slices.push_back(work.counts);
    if (!slices.empty()) frames.push_back(slices);
  }
  return frames;
}

TEST(Slicer, ScriptsAndCollidersComeWithTheirObjectsAndBodiesLast) {
  EXPECT_EQ(slices_at_boot(sliced_world({1000, 40, 300, 9}, 500)),
            (Slices{{{500, 20, 150}}, {{500, 20, 150}}, {{0, 0, 0, 9}}}));
}

TEST(Slicer, WithoutTheGuardBodiesAreSlicedWithTheRest) {
  World world = sliced_world({1000, 0, 300, 10}, 500);
  world.guards.bodies_last = false;
  EXPECT_EQ(slices_at_boot(world), (Slices{{{500, 0, 150, 5}}, {{500, 0, 150, 5}}}));
}

TEST(Slicer, CollidersComeOneGroupAFrameForAllScenesTogether) {
  World world = sliced_world({0, 0, 150, 0}, 500);
  world.streaming.collider_group = 100;
  world.scenes[SceneId(1)].persistent = true;
  EXPECT_EQ(slices_at_boot(world), (Slices{{{0, 0, 100}}, {{0, 0, 50}}, {{0, 0, 100}}, {{0, 0, 50}}}));
}

TEST(Slicer, ScenesShareTheAllowanceUnlessTheEngineAddsOneAtATime) {
  World world = sliced_world({300}, 500);
  world.scenes[SceneId(1)].persistent = true;
  EXPECT_EQ(slices_at_boot(world), (Slices{{{300}, {200}}, {{100}}}));
  world.engine.one_at_a_time = true;
  EXPECT_EQ(slices_at_boot(world), (Slices{{{300}}, {{300}}}));
}

TEST(Slicer, ASceneCanOptOut) {
  World world = sliced_world({1000, 0, 300, 9}, 500);
  world.streaming.collider_group = 100;
  world.scenes[world.start].sliced = false;
  EXPECT_EQ(slices_at_boot(world), (Slices{{{1000, 0, 300, 9}}}));
}

TEST(Slicer, TheDisablingPassHasAFrameOfItsOwn) {
  World world = sliced_world({600}, 500);
  world.engine.disable_pass = true;
  EXPECT_EQ(slices_at_boot(world), (Slices{{{600}}, {{500}}, {{100}}}));
}

TEST(Slicer, TeardownTakesWhatActivationLeavesAndStartsWithTheBodies) {
  const World world = sliced_world({300, 0, 0, 7}, 500);
  const Tick tick;
  Commands commands;
  TickContext context(tick, commands);
  Slicer slicer(world, context);
  slicer.activate(SceneId(0), {}, true, false);
  slicer.tear_down(SceneId(1), {300, 0, 0, 7});
  const std::vector<cmd::Work> work = only<cmd::Work>(commands);
  ASSERT_EQ(work.size(), 3U);
  EXPECT_EQ(work[1].counts, (Counts{0, 0, 0, 7}));
  EXPECT_EQ(work[2].counts, (Counts{200}));
}

}  // namespace
}  // namespace levelsim::core
