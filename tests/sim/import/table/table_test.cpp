#include "tests/sim/import/projects.h"

namespace levelsim {
namespace {

ImportedWorld table_of(const std::string& text) {
  const Scratch scratch;
  return imported_at(scratch.write("scenes.csv", text));
}

TEST(SceneTable, ASpreadsheetsTableIsThePlainOne) {
  const ImportedWorld plain = table_of(
      "name,size,objects,min_x,min_y,max_x,max_y,neighbours\n"
      "Höhle,1.5MB,12000,0,0,5050,900,\nYard,1200MB,3,5050,0,9000,900,Far\nFar,2MB,0,20000,0,21000,900,\n");
  const ImportedWorld saved = table_of(
      "Streaming levels, May;;;\r\n;;;\r\nLEVEL;Size (MB);Actors;Min X [m];Min Y [m];Max X [m];Max Y "
      "[m];Neighbors\r\n"
      "Höhle;1,5;12.000;0;0;50,5;9\r\n\"Yard\";1.200;3;50,5;0;90;9;\"far; "
      "\"\r\nFar;2;-;200;0;210;9;\r\nTotal;1.203,5\r\n");
  EXPECT_EQ(imported_yaml(saved), imported_yaml(plain));
  EXPECT_EQ(scene_at(plain, 0).size.count, 1'500'000);
  EXPECT_EQ(scene_at(plain, 0).bounds, Box::flat(0, 0, 5050, 900));
  EXPECT_EQ(spaced(neighbours_of(plain, 1)), "Höhle Far");
  EXPECT_EQ(plain.players.speed, 600);
}

TEST(SceneTable, NoEncodingIsGuessed) {
  const Scratch scratch;
  const std::string path = scratch.write("scenes.csv", "name;size\r\n\xCB\xE5\xF1;1,5MB\r\n");
  const std::string refusal = error_of([&] { import_project({path}); });
  EXPECT_THAT(refusal, HasSubstr("scenes.csv:2: byte 0xCB is not valid UTF-8"));
  EXPECT_THAT(refusal, HasSubstr("--encoding"));
  EXPECT_EQ(scene_names(import_project({.path = path, .encoding = "windows-1251"})), "Лес");
}

TEST(SceneTable, HasAssetsAPersistentLevelAndAStart) {
  const ImportedWorld world = table_of(
      "name,type,size_kb,memory,assets,persistent,start,x,y,width,height\n"
      "Main,,1,,,yes\nA,,1,9MB,rocks,,,0,0,900,900\nB,,,,Rocks,,x\nRocks,Asset,70\n");
  EXPECT_TRUE(scene_at(world, 0).persistent);
  EXPECT_EQ(scene_at(world, 1).memory, 9_MB);
  EXPECT_EQ(scene_at(world, 1).bounds, Box::flat(0, 0, 900, 900));
  EXPECT_EQ(spaced(assets_of(world, 1)), "Rocks");
  EXPECT_TRUE(world.scene_notes[SceneId(2)].bounds_assumed && world.scene_notes[SceneId(2)].size_assumed &&
              world.assumed_portals.contains(0));
  EXPECT_EQ(only_asset(world).size.count, 70'000);
  EXPECT_EQ(start_of(world), "B");
  expect_warnings(world, {});
}

TEST(SceneTable, ABadRowIsAWarningAndABadTableAnError) {
  expect_warnings(
      table_of("name,objects,links,owner,min x\nA,1,Z\nB,many\nC,1,,,5\nD,1,5,,,9\n,4\n"),
      {"scenes.csv:1: these columns are not read: 'owner'", "scenes.csv:2: the table has no scene called 'Z'",
       "scenes.csv:3: objects: 'many' is not a number; 'B' is left out", "a greater max x; 'C'",
       "more cells than the header", "scenes.csv:6: this row has no name"});
  expect_refusals(table_of, {{"", "no column is called 'name'"},
                             {"name,size\n", "has no scene"},
                             {"name,size\nA,5\n", "scenes.csv:2: size: '5' has no unit"},
                             {"name,actors,objects\n", "'actors' and 'objects' mean the same"}});
}

}  // namespace
}  // namespace levelsim
