#include "sim/world/fields.h"
#include "sim/world/world_file.h"
#include "tests/sim/import/projects.h"

namespace levelsim {
namespace {

ImportedWorld two_storeys() {
  return imported_from(
      ldtk_levels("Free", {ldtk_level("A", 0, -50), ldtk_level("B", 0, -50, R"("worldDepth": -1)")}));
}

TEST(ImportOutput, TheWorldReadsBackAndCanBeWalked) {
  const std::string yaml = imported_yaml(two_storeys());
  EXPECT_THAT(
      yaml, HasSubstr("# assumed players: 8 cells of 16 pixels a second\nplayers: {speed: 128, count: 1}\n"));
  const levelsim::Setup setup(parse_world(yaml, "w.yaml"));
  EXPECT_EQ(setup.platform.name, "sata_ssd");
  EXPECT_EQ(setup.world.streaming.neighbours.activate, 2);
  EXPECT_EQ(setup.world.streaming.activation.mode, Slicing::Mode::all_at_once);
  EXPECT_EQ(setup.world.scenes[SceneId(1)].bounds, Box::flat(0, -50, 100, 0));
  EXPECT_NE(setup.world.scenes[SceneId(1)].space, open_world);
  EXPECT_EQ(setup.atlas.reachable_from(setup.world.start).size(), 2U);
}

TEST(ImportOutput, AnyNameSurvives) {
  const ImportedWorld imported = imported_from(ldtk_levels(
      "LinearVertical",
      {ldtk_level("null", 0, 0), ldtk_level(R"(a: \"b\", #c\\)", 0, 0), ldtk_level("洞窟", 0, 0),
       ldtk_level(R"(x\nformat: 2)", 0, 0), ldtk_level("", 0, 0), ldtk_level(std::string(900, 'n'), 0, 0)}));
  std::vector<std::string> names;
  const WorldFile file = parse_world(imported_yaml(imported), "w.yaml");
  for (const Scene& scene : file.world.scenes) names.push_back(scene.name);
  EXPECT_THAT(names,
              ElementsAre("null", R"(a: "b", #c\)", "洞窟", "x_format: 2", "unnamed", std::string(200, 'n')));
}

TEST(ImportOutput, JsonHasTheDocumentedShape) {
  const Node json = parse_document(import_json(two_storeys()), {.name = "json"});
  EXPECT_EQ(json.find("format")->text, "1");
  const Fields scene(json.find("scenes")->children.at(1),
                     {"name", "source", "space", "objects", "scripts", "colliders", "bodies", "bounds",
                      "neighbours", "persistent", "tiles", "size_bytes", "assets", "assumed"});
  EXPECT_EQ(scene.require("name").text, "B");
  EXPECT_EQ(scene.require("source").text, "game.ldtk");
  EXPECT_EQ(scene.require("bodies").text, "0");
  EXPECT_EQ(scene.require("bounds").find("min")->children.back().text, "-50");
  EXPECT_EQ(scene.require("neighbours").children.at(0).text, "A");
}

TEST(ImportOutput, JsonHasLevelsVolumesAndMaps) {
  ImportedWorld world =
      imported_from(ldtk_levels("LinearVertical", {ldtk_level("A", 0, 0), ldtk_level("B", 0, 0)}));
  world.world.volumes.add({.name = "V", .shape = make_circle({5, 0}, 2), .scenes = {SceneId(1)}});
  world.maps.push_back({"M.umap", 7, {"/Game/S"}, {Box{{0, 0, 0}, {1, 2, 3}}}});
  std::string json = import_json(world);
  std::erase_if(json, [](char letter) { return letter == ' ' || letter == '\n'; });
  EXPECT_THAT(json, HasSubstr(R"("levels":[{"name":"A","next":["B"],"scene":"A","sublevels":[]},)"));
  EXPECT_THAT(json, HasSubstr(R"("volumes":[{"max":[7,2],"min":[3,-2],"name":"V","scenes":["B"]}])"));
  EXPECT_THAT(json, HasSubstr(R"("maps":[{"actors":7,"source":"M.umap","sublevels":["/Game/S"],)"
                              R"("volumes":[{"max":[1,2,3],"min":[0,0,0]}]}])"));
}

TEST(ImportOutput, AnEditShows) {
  std::string yaml = imported_yaml(two_storeys());
  EXPECT_TRUE(is_untouched_import(yaml));
  EXPECT_FALSE(is_untouched_import(yaml + "guards: {}\n"));
  EXPECT_FALSE(is_untouched_import(yaml.replace(yaml.find("128"), 3, "129")));
}

TEST(ImportOutput, TheSummaryCountsAndWarns) {
  ImportedWorld world = two_storeys();
  world.warnings.emplace_back("f: why");
  const std::string summary = import_summary(world);
  EXPECT_THAT(
      summary,
      StartsWith(
          "game.ldtk (LDtk 1.5.3): 2 scenes in 2 spaces, 0 objects, 1 pair of neighbours; start in A\n"));
  EXPECT_THAT(summary, HasSubstr("\nwarning: f: why\n"));
}

}  // namespace
}  // namespace levelsim
