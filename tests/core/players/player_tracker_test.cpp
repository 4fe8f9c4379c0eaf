#include <gtest/gtest.h>

#include "instant_host.h"

namespace levelsim {
namespace {

const PlayerId walker(0);

void join_at(InstantHost& host, double x) {
  host.tell(in::PlayerArriving{walker, {open_world, {x, 10}}, Arrival::join});
  host.settle();
}

// As a game does that cannot know where its player will go.
Commands step_to(InstantHost& host, double from, double to) {
  host.tell(in::PlayerMoved{walker, open_world, {{from, 10}, {to, 10}, host.now - 20ms, host.now}});
  return host.frame();
}

TEST(PlayerTracker, AsksToBeWokenOnlyWhenThePlayerWillCrossSomething) {
  World world = row_of_rooms(2);
  world.volumes.add({.shape = Box::flat(60, 0, 200, 20), .scenes = {SceneId(1)}});
  InstantHost host(world);
  join_at(host, 10);
  const Time start = host.now;
  host.tell(in::PlayerMoved{walker, open_world, {{10, 10}, {90, 10}, start, start + 8s}});
  host.frame();
  EXPECT_EQ(host.wake.at, start + 5s);
}

TEST(PlayerTracker, TheGroundIsHeldWhereNoVolumeAsksForIt) {
  for (const Input& change :
       {Input(in::VolumeSwitched{VolumeId(1), false}), Input(in::ViewpointMoved{walker, {0, 500}})}) {
    World world = row_of_rooms(2);
    for (const SceneId id : world.scenes.ids())
      world.volumes.add({.shape = world.scenes[id].bounds->grown(5), .scenes = {id}});
    InstantHost host(world);
    join_at(host, 10);
    host.tell(in::PlayerMoved{walker, open_world, {{10, 10}, {150, 10}, host.now, host.now + 14s}});
    host.frame();
    host.tell(change);
    host.settle();
    EXPECT_EQ(host.copies, std::multiset{SceneId(1)});
  }
}

TEST(PlayerTracker, AStartSceneBehindASwitcherIsNeededUntilItsGatesArePassed) {
  World world = row_of_rooms(3);
  world.switchers.add(
      {.scene = world.start, .gates = {Box::flat(260, 0, 261, 20), Box::flat(250, 0, 251, 20)}});
  for (const auto& [x, needed] : {std::pair{50, true}, {150, true}, {290, false}}) {
    InstantHost host(world);
    join_at(host, x);
    EXPECT_EQ(host.holders.contains(world.start), needed) << "joined at " << x;
  }
  InstantHost host(world);
  join_at(host, 50);
  double from = 50;
  for (const auto& [to, needed] : {std::pair{240, true}, {255, true}, {270, false}, {240, true}}) {
    step_to(host, std::exchange(from, to), to);
    EXPECT_EQ(host.holders.contains(world.start), needed) << "walked to " << to;
  }
}

TEST(PlayerTracker, GatesCrossedWithinOneFrameCountOnlyIfMovementIsSwept) {
  for (const bool swept : {true, false}) {
    World world = row_of_rooms(2);
    world.switchers.add({.scene = SceneId(1), .gates = {Box::flat(60, 0, 61, 20), Box::flat(70, 0, 71, 20)}});
    world.guards.swept_gates = swept;
    InstantHost host(world);
    join_at(host, 50);
    step_to(host, 50, 80);
    EXPECT_EQ(host.holders.contains(SceneId(1)), swept);
  }
}

TEST(PlayerTracker, ASceneEnteredThroughOneSwitcherIsReleasedThroughAnother) {
  World world = row_of_rooms(3);
  const auto gate = [](double x) { return Box::flat(x, 0, x + 1, 20); };
  world.switchers.add({.scene = SceneId(1), .gates = {gate(60), gate(70)}});
  world.switchers.add({.scene = SceneId(1), .gates = {gate(240), gate(230)}});
  InstantHost host(world);
  join_at(host, 50);
  double from = 50;
  for (const auto& [to, needed] : {std::pair{220, true}, {250, false}, {80, true}, {50, false}}) {
    step_to(host, std::exchange(from, to), to);
    EXPECT_EQ(host.holders.contains(SceneId(1)), needed) << "at " << to;
  }
}

TEST(PlayerTracker, TheVolumeThatLastHeldAPlayerIsTestedFirst) {
  World world = row_of_rooms(1);
  for (const double x : {0, 30, 60})
    world.volumes.add({.shape = Box::flat(x, 0, x + 30, 20), .scenes = {world.start}});
  world.volumes.add({.shape = Box::flat(0, 0, 100, 20), .scenes = {world.start}, .preview_only = true});
  InstantHost host(world);
  join_at(host, 40);
  const auto tests = [](const Commands& commands) {
    return only<cmd::VolumeTests>(commands).at(0).per_frame;
  };
  EXPECT_EQ(tests(step_to(host, 40, 70)), 3);  // the cached second, the first, the third
  EXPECT_EQ(tests(host.frame()), 1);
  EXPECT_EQ(tests(step_to(host, 70, 95)), 3);  // in none, so all in every frame
  EXPECT_TRUE(only<cmd::VolumeTests>(host.frame()).empty());
}

TEST(PlayerTracker, TheSceneNearestToAPlayerIsReadFirst) {
  for (const bool urgent_first : {true, false}) {
    World world = row_of_rooms(3);
    world.start = SceneId(1);
    world.volumes.add({.shape = Box::flat(180, 0, 200, 20), .scenes = {SceneId(0), SceneId(2)}});
    world.guards.urgent_first = urgent_first;
    InstantHost host(world);
    join_at(host, 150);
    EXPECT_EQ(only<cmd::Read>(step_to(host, 150, 190)).at(0).scene, SceneId(urgent_first ? 2 : 0));
  }
}

}  // namespace
}  // namespace levelsim
