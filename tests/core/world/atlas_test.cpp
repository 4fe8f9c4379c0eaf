#include "levelsim/atlas.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <set>
#include <utility>

namespace levelsim {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

double any_coordinate() { return *rc::gen::resize(100, rc::gen::inRange(-20, 21)); }
Point any_point() { return {any_coordinate(), any_coordinate(), any_coordinate() / 4}; }

Shape any_shape() {
  const Point low = any_point();
  const Box box{low, low + Point{15, 9, 7}};
  switch (*rc::gen::resize(100, rc::gen::inRange(0, 7))) {
    case 0: return box;
    case 1: return make_sphere(low, 9);
    case 2: return make_circle(low, 9);
    case 3: return Round{box, 4};
    case 4: return make_rotated_box(box, any_point() * 9);
    case 5:
      return make_convex(std::array{any_point(), any_point(), any_point(), any_point()}, false)
          .value_or(make_rotated_box(box, {}));
    default: return Polygon{{any_point(), any_point(), any_point(), any_point(), any_point()}, -3, 4};
  }
}

RC_GTEST_PROP(Atlas, ATraceAgreesWithTestingEveryShapeAlongTheWay, ()) {
  World world;
  for (int i = 0; i < 12; ++i) world.volumes.add({.shape = any_shape()});
  const Atlas atlas(world);
  // Off the grid, so that the leg never runs exactly along a slanted face.
  const Leg leg{any_point() + Point{0.013, 0.0071, 0.0031}, any_point(), Time(1s), Time(4s)};
  Trace trace;
  atlas.trace(Layer::volumes, open_world, leg, trace);

  std::set<std::uint32_t> inside(trace.inside.begin(), trace.inside.end());
  auto next = trace.crossings.begin();
  for (Time time = leg.start + 7ms; time < leg.end + 50ms; time += 37ms) {
    for (; next != trace.crossings.end() && next->time <= time; ++next) {
      const bool changed =
          next->inside ? inside.insert(next->region).second : inside.erase(next->region) == 1;
      RC_ASSERT(changed);
    }
    for (const VolumeId id : world.volumes.ids()) {
      RC_ASSERT(inside.contains(id.index()) == contains(world.volumes[id].shape, leg.at(time)));
    }
  }
}

// Legs on a coarse grid start on faces, run along them and pass through corners.
RC_GTEST_PROP(Atlas, ATraceOfBoxesIsRightAtBothEndsWhereverTheyLie, ()) {
  const auto on_grid = [] {
    return Point{std::floor(any_coordinate() / 8), std::floor(any_coordinate() / 8)};
  };
  World world;
  for (int i = 0; i < 12; ++i) {
    const Point low = on_grid();
    world.volumes.add({.shape = Box::flat(low.x, low.y, low.x + 2, low.y + 1)});
  }
  const Leg leg{on_grid(), on_grid(), Time(1s), Time(4s)};
  Trace trace;
  Atlas(world).trace(Layer::volumes, open_world, leg, trace);
  for (const VolumeId id : world.volumes.ids()) {
    bool inside = std::ranges::binary_search(trace.inside, id.index());
    RC_ASSERT(inside == contains(world.volumes[id].shape, leg.from));
    Time last{};
    for (const Crossing& crossing : trace.crossings) {
      if (crossing.region != id.index()) continue;
      RC_ASSERT(crossing.inside != std::exchange(inside, crossing.inside));
      RC_ASSERT(static_cast<bool>(crossing.time > std::exchange(last, crossing.time)));
    }
    RC_ASSERT(inside == contains(world.volumes[id].shape, leg.to));
  }
}

SceneId add_room(World& world, double x, double y) {
  return world.scenes.add({.bounds = Box::flat(x, y, x + 10, y + 10)});
}

TEST(Atlas, BoundsHoldTheirMinimumButNotTheirMaximum) {
  World world;
  const SceneId west = add_room(world, 0, 0), east = add_room(world, 10, 0);
  const Atlas atlas(world);
  EXPECT_THAT(atlas.scenes_at({open_world, {0, 0}}), ElementsAre(west));
  EXPECT_THAT(atlas.scenes_at({open_world, {10, 0}}), ElementsAre(east));
  EXPECT_THAT(atlas.scenes_at({open_world, {20, 0}}), IsEmpty());
}

TEST(Atlas, ScenesThatShareOnlyACornerCannotBeWalkedBetween) {
  World world;
  const SceneId first = add_room(world, 0, 0), second = add_room(world, 10, 10);
  const Atlas atlas(world);
  EXPECT_THAT(atlas.reachable_from(first), ElementsAre(first));
  EXPECT_FALSE(atlas.route({open_world, {5, 5}}, second, {15, 15}));
}

TEST(Atlas, ARouteGoesRoundAHole) {
  World world;
  for (const auto& [x, y] : {std::pair{0, 0}, {0, 10}, {10, 10}, {20, 10}}) add_room(world, x, y);
  const SceneId goal = add_room(world, 20, 0);
  const Atlas atlas(world);
  Point at{5, 5};
  const auto route = atlas.route({open_world, at}, goal, {25, 5});
  for (const Waypoint& waypoint : route.value()) {
    EXPECT_FALSE(waypoint.jump);
    for (int step = 0; step <= 20; ++step) {
      EXPECT_EQ(atlas.scenes_at({open_world, at + (waypoint.place.point - at) * (step / 20.0)}).size(), 1U);
    }
    at = waypoint.place.point;
  }
  EXPECT_EQ(at, (Point{25, 5}));
}

TEST(Atlas, PlayersEnterALevelOnAFloorThatPlacementCannotRoundAway) {
  for (int tenths = 1; tenths < 100; ++tenths) {
    World world;
    const LevelId level(0);
    const SpaceId space = world.spaces.add({"tower", level});
    const double bottom = -77.7, floor = tenths * 0.1;
    const SceneId main =
        world.scenes.add({.space = space, .bounds = Box{{0, 0, bottom}, {10, 10, 30}}, .level = level});
    const SceneId deck =
        world.scenes.add({.space = space, .bounds = Box{{10, 0, floor}, {20, 10, 30}}, .level = level});
    world.levels.add({.space = space,
                      .scene = main,
                      .sublevels = {deck},
                      .gameplay_bounds = Box{{10, 0, -2}, {20, 10, 30}}});
    const Atlas atlas(world);
    const Point at = atlas.entrance(level).point, offset{0, 0, -bottom};
    EXPECT_EQ(atlas.camera_target(level).point, (Point{15, 5, 14}));
    EXPECT_NEAR(at.z, floor, 1e-9);
    EXPECT_THAT(atlas.scenes_at({space, at + offset - offset}), ElementsAre(deck));
  }
}

TEST(Atlas, APortalJoinsScenesAtOneOrigin) {
  World world;
  const SceneId here = add_room(world, 0, 0), there = add_room(world, 0, 0);
  world.scenes[there].space = world.spaces.add({.name = "beyond"});
  world.portals.push_back({.ends = {{{here, {9, 5}}, {there, {1, 5}}}}});
  const Atlas atlas(world);
  EXPECT_THAT(atlas.scenes_at({open_world, {5, 5}}), ElementsAre(here));
  EXPECT_EQ(atlas.neighbours(here)[0], there);

  const auto route = atlas.route({open_world, {5, 5}}, there, {5, 5}).value();
  ASSERT_EQ(route.size(), 3U);
  EXPECT_EQ(route[0].place, (Place{open_world, {9, 5}}));
  EXPECT_EQ(route[1].place, (Place{world.scenes[there].space, {1, 5}}));
  EXPECT_TRUE(route[1].jump);
}

}  // namespace
}  // namespace levelsim
