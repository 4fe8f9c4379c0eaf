#include "tests/sim/world/worlds.h"

namespace levelsim {
namespace {

TEST(Connections, NeighboursAreMutualAndListedOnce) {
  const World world =
      world_set("", {"scenes.hall.neighbours=[art, cave]", "scenes.cave.neighbours=hall"}).world;
  EXPECT_THAT(world.scenes[hall].neighbours, ElementsAre(cave, art));
  EXPECT_THAT(world.scenes[art].neighbours, ElementsAre(hall));
}

TEST(Connections, APortalMayStandOnAnEdge) {
  const World world =
      world_with("portals: {p: {from: {scene: hall, at: [0, 0]}, to: {scene: cave, at: [200, 20]}}}").world;
  ASSERT_EQ(world.portals.size(), 1U);
  EXPECT_THAT(world.portals[0].ends[1], testing::FieldsAre(cave, Point{200, 20}));
  EXPECT_THAT(world.scenes[hall].neighbours, IsEmpty());
}

TEST(Connections, MistakesAreRefused) {
  const std::string portal = "portals: {p: {from: {scene: hall, at: [0, 0]}, to: ";
  expect_refusals(
      world_with,
      {{"  x: {neighbours: [caev]}", "w.yaml:7: neighbours: unknown scene 'caev'; did you mean 'cave'?"},
       {"  x: {neighbours: [x]}", "joined to itself"},
       {"  x: {neighbours: [cave]}\nlevels: {a: {scene: cave}}",
        "'x' is in no level and 'cave' is in the level 'a'"},
       {portal + "{scene: cave, at: [99, 0]}}}", "(99, 0) is outside the bounds of 'cave'"},
       {portal + "{scene: art, at: [0, 0]}}}", "'art' needs bounds"},
       {portal + "{scene: cave, at: [100, 0]}}}\nlevels: {a: {scene: hall}, b: {scene: cave}}",
        "only a transition"}});
}

}  // namespace
}  // namespace levelsim
