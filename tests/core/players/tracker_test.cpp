#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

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

TEST(Tracker, AsksToBeWokenOnlyWhenThePlayerWillCrossSomething) {
  World world = row_of_rooms(2);
  world.volumes.add({.shape = Box::flat(60, 0, 200, 20), .scenes = {SceneId(1)}});
  InstantHost host(world);
  join_at(host, 10);
  const Time start = host.now;
  host.tell(in::PlayerMoved{walker, open_world, {{10, 10}, {90, 10}, start, start + 8s}});
  host.frame();
  EXPECT_EQ(host.wake.at, start + 5s);
}

TEST(Tracker, TheGroundIsHeldOnceAVolumeNoLongerStandsInForIt) {
  for (const Input& change :
       {Input(in::VolumeSwitched{VolumeId(1), false}), Input(in::ViewpointMoved{walker, {0, 500}})}) {
    World world = row_of_rooms(2);
    for (const SceneId id : world.scenes.ids())
      world.volumes.add({.shape = world.scenes[id].bounds->grown(5), .scenes = {id}});
    InstantHost host(world);
    ASSERT_TRUE(host.atlas.census().volumes_cover_ground);
    join_at(host, 10);
    host.tell(in::PlayerMoved{walker, open_world, {{10, 10}, {150, 10}, host.now, host.now + 14s}});
    host.frame();
    host.tell(change);
    host.settle();
    EXPECT_EQ(host.copies, std::multiset{SceneId(1)});
  }
}

// A switcher that nobody meets makes the tracker work all wishes out at every crossing.
RC_GTEST_PROP(Tracker, FollowingLoneVolumesStatesTheSameNeeds, ()) {
  const auto below = [](int count) { return *rc::gen::resize(100, rc::gen::inRange(0, count)); };
  World world = row_of_rooms(3);
  for (const SceneId id : world.scenes.ids())
    world.volumes.add({.shape = world.scenes[id].bounds->grown(5), .scenes = {id}});
  for (int i = 0; i < 4; ++i) {
    const SceneId first = world.scenes.add({}), second = world.scenes.add({});
    const double x = 20 * below(15);
    world.volumes.add({.shape = Box::flat(x, 0, x + (i % 2 == 0 ? 40 : 0.5), 20),
                       .scenes = {second, first},
                       .usage = static_cast<Usage>(below(5)),
                       .enabled = below(5) > 0});
  }
  InstantHost quick(world);
  world.switchers.add({.scene = world.start, .gates = {Box::flat(0, 90, 1, 91), Box::flat(2, 90, 3, 91)}});
  InstantHost thorough(world);
  const auto tell = [&](const Input& input) {
    quick.tell(input);
    thorough.tell(input);
  };
  const auto needs = [](const Commands& commands) {
    std::vector<std::pair<std::uint32_t, int>> all;
    for (const cmd::Need& need : only<cmd::Need>(commands))
      all.emplace_back(need.scene.index(), static_cast<int>(need.want));
    return all;
  };
  for (int leg = 0; leg < 6; ++leg) {
    const Point from{1.0 * below(300), 10}, to{1.0 * below(300), 10};
    if (leg == 0 || below(3) == 0) tell(in::PlayerArriving{walker, {open_world, from}, Arrival::teleport});
    if (below(5) == 0) tell(in::ViewpointMoved{walker, {30.0 * below(2), 0}});
    tell(in::PlayerMoved{walker, open_world, {from, to, quick.now, quick.now + 500ms}});
    for (int frame = 0; frame < 30; ++frame) RC_ASSERT(needs(quick.frame()) == needs(thorough.frame()));
  }
}

TEST(Tracker, GatesCrossedWithinOneFrameCountOnlyIfMovementIsSwept) {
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

TEST(Tracker, ASceneEnteredThroughOneSwitcherIsReleasedThroughAnother) {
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

TEST(Tracker, TheVolumeThatLastHeldAPlayerIsTestedFirst) {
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

TEST(Tracker, TheSceneNearestToAPlayerIsReadFirst) {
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
