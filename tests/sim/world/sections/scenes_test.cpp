#include "tests/sim/world/worlds.h"

namespace levelsim {
namespace {

TEST(Scenes, EveryFieldHasAKey) {
  const World world = world_with(R"(  深い 洞窟:
    {bounds: {min: [1, 2, 3], max: [4, 5, 6]}, space: below, size: 2MB, memory: 3MB, objects: 1, scripts: 2,
     colliders: 3, bodies: 4, assets: [moss, rock, moss], unload: {min_interval: 5s}, sliced: no,
     blocking: yes, persistent: yes}
assets: {rock: {size: 4MB}, moss: {size: 1MB, memory: 6MB}}
objects: {crate: {scene: cave}})")
                          .world;
  const Scene& scene = world.scenes[SceneId(3)];
  EXPECT_EQ(scene.name, "深い 洞窟");
  EXPECT_EQ(world.spaces[scene.space].name, "below");
  EXPECT_EQ(scene.bounds, (Box{{1, 2, 3}, {4, 5, 6}}));
  EXPECT_EQ(scene.size, 2_MB);
  EXPECT_EQ(scene.memory, 3_MB);
  EXPECT_EQ(scene.counts, (Counts{1, 2, 3, 4}));
  EXPECT_THAT(scene.assets, ElementsAre(AssetId(0), AssetId(1)));
  EXPECT_EQ(scene.unload.value().time, 5s);
  EXPECT_TRUE(!scene.sliced && scene.blocking && scene.persistent);
  EXPECT_EQ(world.assets[AssetId(0)].memory, 4_MB);
  EXPECT_EQ(world.assets[AssetId(1)].memory, 6_MB);
  EXPECT_EQ(world.objects[ObjectId(0)].origin, cave);
}

TEST(Scenes, Defaults) {
  const World world = world_with("").world;
  EXPECT_EQ(world.start, hall);
  EXPECT_EQ(world.scenes[hall].bounds, Box::flat(0, 0, 100, 20));
  EXPECT_EQ(world.scenes[hall].memory, 1_MB);
  EXPECT_EQ(world.scenes[hall].space, open_world);
  EXPECT_FALSE(world.scenes[art].bounds);
}

TEST(Scenes, MistakesAreRefused) {
  expect_refusals(world_with,
                  {{"  x: {objcts: 5}", "w.yaml:7: unknown key 'objcts' in 'x'; did you mean 'objects'?"},
                   {"  x: {objects: -5}", "w.yaml:7: objects: '-5'"},
                   {"  hall: {}", "w.yaml:7: the key 'hall' is given twice, first on line 4"},
                   {R"(  "a\nb": {})", "control character"},
                   {"  x: {assets: [rock]}", "unknown asset 'rock'"},
                   {"objects: {crate: {}}", "crate: the key 'scene' is missing"}});
}

TEST(Scenes, TheStartMustBeSomewhereToStand) {
  const auto start = [](const std::string& name) {
    return world_set(
               "  porch: {space: one, bounds: {min: [0, 0], max: [1, 1]}}\n  void: {}\n  two: {}\n  menu: "
               "{}\n"
               "levels: {one: {scene: cave, sublevels: [art]}, two: {scene: menu}}",
               {"start=" + name})
        .world.start;
  };
  EXPECT_EQ(start("one"), cave);
  EXPECT_EQ(start("cave"), cave);
  EXPECT_EQ(start("menu"), SceneId(6));
  expect_refusals(start, {{"art", "lies in the level 'one'"},
                          {"porch", "lies in the level 'one'"},
                          {"void", "needs bounds"},
                          {"two", "both a level and a scene"},
                          {"hal", "did you mean 'hall'?"}});
}

}  // namespace
}  // namespace levelsim
