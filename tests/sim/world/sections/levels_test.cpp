#include "tests/sim/world/worlds.h"

namespace levelsim {
namespace {

TEST(Levels, EachHasItsOwnSpace) {
  const World world = world_with(R"(  around: {space: two}
levels:
  one: {scene: hall, next: [two]}
  two: {scene: cave, sublevels: [art], together: true, gameplay_bounds: {min: [110, 0], max: [120, 10]}})")
                          .world;
  const LevelId one(0), two(1);
  const Level& level = world.levels[two];
  EXPECT_EQ(world.start_level(), one);
  EXPECT_THAT(world.levels[one].next, ElementsAre(two));
  EXPECT_NE(level.space, world.levels[one].space);
  EXPECT_EQ(world.scenes[art].space, level.space);
  EXPECT_EQ(world.scenes[art].level, two);
  EXPECT_TRUE(level.together);
  EXPECT_EQ(level.gameplay_bounds, Box::flat(110, 0, 120, 10));
  EXPECT_EQ(world.level_around(SceneId(3)), two);
  EXPECT_FALSE(world.scenes[SceneId(3)].level);
}

TEST(Levels, AnnouncedAssetsBecomeALastSublevel) {
  const World world = world_with(R"(assets: {song: {size: 5MB}}
levels: {one: {scene: hall, sublevels: [art], announces: {hud: puzzle, win: [a, b], assets: [song]}}})")
                          .world;
  const Level& level = world.levels[LevelId(0)];
  EXPECT_THAT(*find_announcement(level, "hud"), testing::FieldsAre("hud", ElementsAre("puzzle"), false));
  EXPECT_THAT(*find_announcement(level, "win"), testing::FieldsAre("win", ElementsAre("a", "b"), true));
  EXPECT_THAT(find_announcement(level, "sublevels")->values, ElementsAre("art"));
  ASSERT_THAT(level.sublevels, ElementsAre(art, SceneId(3)));
  const Scene& extra = world.scenes[SceneId(3)];
  EXPECT_EQ(extra.name, "one.assets");
  EXPECT_EQ(extra.size, 0_MB);
  EXPECT_EQ(extra.space, level.space);
  EXPECT_THAT(extra.assets, ElementsAre(AssetId(0)));
}

TEST(Levels, ASharedSublevelLiesInTheFirstLevel) {
  const World world =
      world_with("levels: {one: {scene: hall, sublevels: [art]}, two: {scene: cave, sublevels: [art]}}")
          .world;
  EXPECT_EQ(world.scenes[art].level, LevelId(0));
  EXPECT_EQ(world.level_around(art), LevelId(0));
  EXPECT_TRUE(world.levels[LevelId(1)].streams(art));
}

TEST(Levels, PaddingGoesByTheNewLevelAndDirectionByTheTransition) {
  using Direction = PlacementSettings::Direction;
  const World world = world_with(R"(placement: {direction: +x, padding: 3}
levels: {one: {scene: hall, directions: {two: -y}}, two: {scene: cave, padding: 40}})")
                          .world;
  const LevelId one(0), two(1);
  EXPECT_THAT(world.placement_between(one, two), testing::FieldsAre(Direction::minus_y, 40));
  EXPECT_THAT(world.placement_between(two, one), testing::FieldsAre(Direction::plus_x, 3));
}

TEST(Levels, AnExitAddsItsLevelToNext) {
  const WorldFile file = world_with(R"(levels:
  one: {scene: hall, exits: {door: {to: two, box: {min: [90, 0], max: [100, 20]}}}}
  two: {scene: cave})");
  EXPECT_THAT(file.world.levels[LevelId(0)].next, ElementsAre(LevelId(1)));
  EXPECT_EQ(bounds_of(file.exits.at(0).shape), Box::flat(90, 0, 100, 20));
}

TEST(Levels, MistakesAreRefused) {
  expect_refusals(
      world_with,
      {{"levels: {a: {scene: hall}, b: {scene: cave, sublevels: [hall]}}",
        "'hall' is already in the level 'a'"},
       {"levels: {a: {scene: hall, sublevels: [cave]}, b: {scene: cave}}", "but not a main scene"},
       {"levels: {a: {scene: hall, sublevels: [art, art]}}", "has the scene 'art' twice"},
       {"levels: {one: {scene: hall, directions: {oen: +x}}}", "did you mean 'one'?"},
       {"levels: {one: {scene: hall, next: [oen]}}", "unknown level 'oen'; did you mean 'one'?"},
       {"  x: {persistent: true}\nlevels: {a: {scene: x}}", "w.yaml:8: scene: the scene 'x' is persistent"},
       {"  x: {space: far}\nlevels: {a: {scene: x}}", "w.yaml:7: space: the scene 'x' is in the level 'a'"},
       {"levels: {a: {scene: cave, gameplay_bounds: {min: [0, 0], max: [10, 10]}}}", "(5, 5), but no scene"},
       {"levels: {a: {scene: cave, announces: {sublevels: [art]}}}", "which it announces by itself"},
       {"levels: {a: {scene: cave, announces: {hud: {x: 1}}}}", "found a map"},
       {"  a.assets: {}\nassets: {r: {}}\nlevels: {a: {scene: cave, announces: {assets: [r]}}}",
        "is taken"}});
}

}  // namespace
}  // namespace levelsim
