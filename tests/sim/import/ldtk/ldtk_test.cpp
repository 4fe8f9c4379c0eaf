#include "tests/sim/import/projects.h"

namespace levelsim {
namespace {

TEST(Ldtk, EdgesAndDepthsMakeNeighboursButCornersDoNot) {
  const ImportedWorld world = imported_from(ldtk_levels(
      "GridVania",
      {ldtk_level("A", -100, 0,
                  R"("__neighbours": [{"levelIid": "Corner", "dir": "e"}, {"levelIid": "Gap", "dir": "w"},
                        {"levelIid": "Far", "dir": "ne"}, {"levelIid": "Deleted", "dir": "n"}])"),
       ldtk_level("Edge", 0, 0), ldtk_level("Corner", 0, 50),
       ldtk_level("Above", -150, 0, R"("worldDepth": 1)"), ldtk_level("Gap", -216, 0),
       ldtk_level("Far", 900, 0)}));
  EXPECT_EQ(scene_at(world, 0).bounds, Box::flat(-100, 0, 0, 50));
  EXPECT_THAT(neighbours_of(world, 0), ElementsAre("Edge", "Above", "Gap"));
  EXPECT_THAT(neighbours_of(world, 2), ElementsAre("Edge"));
  EXPECT_EQ(space_of(world, 0), "open");
  EXPECT_EQ(space_of(world, 3), "depth 1");
  EXPECT_THAT(world.warnings,
              ElementsAre(HasSubstr("1 of 6 scenes, such as 'Far', cannot be walked to from 'A'")));
}

TEST(Ldtk, TheLevelsOfALinearLayoutReplaceOneAnother) {
  const ImportedWorld world = imported_from(
      R"("levels": [], "worlds": [{"identifier": "Row", )" +
      ldtk_levels("LinearHorizontal", {ldtk_level("L", -1, -1), ldtk_level("L_2", -1, -1)}) +
      R"(}, {"identifier": "Tower", )" +
      ldtk_levels("LinearVertical", {ldtk_level("L", -1, -1), ldtk_level("Top", -1, -1)}) + "}]");
  ASSERT_EQ(world.world.scenes.size(), 4U);
  EXPECT_EQ(scene_at(world, 1).bounds, Box::flat(0, 0, 100, 50));
  EXPECT_EQ(next_of(world, "L"), "L_2");
  EXPECT_EQ(next_of(world, "L_3"), "Top");
  EXPECT_TRUE(world.layout.y_down);
  EXPECT_THAT(world.warnings[0], HasSubstr("'L' is repeated"));
}

TEST(Ldtk, AProjectWithBothLayoutsStartsWhereAllCanBeReached) {
  const ImportedWorld world =
      imported_from(R"("levels": [], "worlds": [{"identifier": "Row", )" +
                    ldtk_levels("LinearHorizontal", {ldtk_level("L", -1, -1)}) +
                    R"(}, {"identifier": "Map", )" + ldtk_levels("Free", {ldtk_level("Town", 0, 0)}) + "}]");
  EXPECT_EQ(start_of(world), "Town");
  expect_warnings(world, {});
}

TEST(Ldtk, CountsContentAndStartsWithThePlayer) {
  const ImportedWorld world =
      imported_from(R"("defaultGridSize": 16, "defs": {"layers": [{"__type": "IntGrid", "gridSize": 8}]}, )" +
                    ldtk_levels("Free", {ldtk_level("A", 0, 0), ldtk_level("B", 100, 0, R"("layerInstances": [
        {"entityInstances": [{"__identifier": "Door"}, {"__identifier": "PlayerStart"}]},
        {"entityInstances": [{"__identifier": "Bat"}], "gridTiles": [{}], "autoLayerTiles": [{}], "intGridCsv": [0, 2, 1]}])")}));
  EXPECT_EQ(scene_at(world, 1).counts, (Counts{.objects = 3}));
  EXPECT_EQ(scene_at(world, 1).size.count, 6000) << "4000 + 3 * 500 + 2 * 16 + 2 * 4, rounded up";
  EXPECT_EQ(start_of(world), "B");
  EXPECT_EQ(world.players.speed, 64);
}

TEST(Ldtk, ImagesAreSharedAndEntityReferencesAreDoors) {
  const Scratch scratch;
  scratch.write("art/tiles.png", std::string(700, 'x'));
  scratch.write("sky.png", std::string(30, 'x'));
  const std::string tiles = R"("layerInstances": [{"__tilesetRelPath": "art/tiles.png", "gridTiles": [{}]}])";
  scratch.write("b.ldtkl", "{" + tiles + "}");
  const ImportedWorld world = imported_from(
      ldtk_levels(
          "Free",
          {ldtk_level("A", 0, 0, tiles + R"(, "fieldInstances": [{"__value": [{"levelIid": "B"}]}])"),
           ldtk_level("B", 900, 0,
                      R"("bgRelPath": "sky.png", "layerInstances": null, "externalRelPath": "b.ldtkl")")}),
      scratch);
  EXPECT_EQ(scene_at(world, 1).size.count, std::ssize(tiles) + 2 + 30);
  EXPECT_EQ(only_asset(world).size.count, 700);
  EXPECT_EQ(spaced(assets_of(world, 0)), "art/tiles.png");
  EXPECT_EQ(spaced(neighbours_of(world, 1)), "A");
  expect_warnings(world, {});
}

TEST(Ldtk, AnEntityThatNamesALevelIsADoorAtItsPlace) {
  const auto with_layout = [](const std::string& layout) {
    return imported_from(
        ldtk_levels(layout, {ldtk_level("Yard", 900, 0, R"("layerInstances": [{"entityInstances": [
        {"__identifier": "Door", "px": [40, 30], "__pivot": [0.5, 1], "width": 10, "height": 20,
         "fieldInstances": [{"__type": "String", "__value": "warp Cave 3"}]}]}])"),
                             ldtk_level("Cave", 0, 0)}));
  };
  const ImportedWorld placed = with_layout("Free"), linear = with_layout("LinearVertical");
  ASSERT_EQ(placed.world.portals.size(), 1U);
  EXPECT_EQ(placed.world.portals[0].ends[0].at, (Point{940, 20}));
  ASSERT_EQ(linear.exits.size(), 1U);
  EXPECT_EQ(bounds_of(linear.exits[0].shape), Box::flat(35, 10, 45, 30));
}

TEST(Ldtk, ReadsOldVersions) {
  const ImportedWorld by_uid = imported_from(ldtk_levels(
      "Free",
      {ldtk_level("A", 0, 0, R"("iid": null, "uid": 0, "__neighbours": [{"levelUid": 7, "dir": "e"}])"),
       ldtk_level("B", 110, 0,
                  R"("iid": null, "uid": 7, "layerInstances": [{"intGrid": [{"coordId": 3, "v": 0}]}])")}));
  EXPECT_THAT(neighbours_of(by_uid, 1), ElementsAre("A"));
  EXPECT_EQ(scene_at(by_uid, 1).size.count, 5000);
  const std::string unplaced = R"({"pxWid": 8, "pxHei": 8, "layerInstances": []})";
  EXPECT_EQ(scene_at(imported_from(R"("levels": [)" + unplaced + "," + unplaced + "]"), 1).bounds,
            Box::flat(0, 0, 8, 8));
}

TEST(Ldtk, ALevelThatCannotBeReadIsAWarningThatNamesIt) {
  const Scratch scratch;
  scratch.write("good.ldtkl", R"({"layerInstances": [{"entityInstances": [{}, {}]}]})");
  scratch.write("torn.ldtkl", "{\n\"layerInstances\": [");
  const auto external = [](const std::string& name) {
    return ldtk_level(name, 0, 0, R"("layerInstances": null, "externalRelPath": ")" + name + R"(.ldtkl")");
  };
  const ImportedWorld world =
      imported_from(ldtk_levels("LinearHorizontal", {external("good"), external("torn"), external("lost"),
                                                     ldtk_level("flat", 0, 0, R"("pxHei": 0)")}),
                    scratch);
  ASSERT_EQ(world.world.scenes.size(), 3U);
  EXPECT_EQ(world.scene_notes[SceneId(0)].source, "good.ldtkl");
  EXPECT_EQ(scene_at(world, 0).counts.objects, 2);
  ASSERT_EQ(world.warnings.size(), 3U);
  EXPECT_THAT(world.warnings[0], HasSubstr("torn.ldtkl:2: this is not valid JSON"));
  EXPECT_THAT(world.warnings[1], HasSubstr("no such file; the level 'lost' is imported empty"));
  EXPECT_THAT(world.warnings[2], HasSubstr("the level 'flat' is left out"));
}

TEST(Ldtk, ABadProjectIsRefused) {
  const Scratch scratch;
  expect_refusals([&](const std::string& text) { import_project({scratch.write("game.ldtk", text)}); },
                  {{"", "game.ldtk: the file is empty"},
                   {"{\n\n<<<<<<< HEAD", "game.ldtk:3: this is not valid JSON"},
                   {"[1e999]", "not valid JSON: a number is out of range"},
                   {"[]", "not an LDtk project"},
                   {std::string(65, '['), "game.ldtk:1: values are nested more than 64 deep"},
                   {ldtk_project(R"("levels": 5)"), "game.ldtk:1: levels: expected a list"},
                   {ldtk_project(R"("levels": [])"), "the project has no level"},
                   {ldtk_project(R"("levels": [5])"), "no level that can be read"},
                   {ldtk_project(ldtk_levels("Spiral", {})), "worldLayout: 'Spiral' is not"}});
}

}  // namespace
}  // namespace levelsim
