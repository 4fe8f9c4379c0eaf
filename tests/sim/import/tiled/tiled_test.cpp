#include "sim/import/tiled/map.h"
#include "tests/sim/import/projects.h"

namespace levelsim {
namespace {

std::string xml_map(const std::string& content, const std::string& attributes = "") {
  return "<map " + attributes + " width='2' height='2' tilewidth='32' tileheight='16'>\n" + content +
         "</map>";
}

std::string json_map(const std::string& layers, const std::string& members = "") {
  return R"({"width": 2, "height": 2, "tilewidth": 32, "tileheight": 16, )" + members + R"("layers": [)" +
         layers + "]}";
}

std::string xml_layer(const std::string& compression, const std::string& data) {
  return xml_map("<layer><data encoding='base64' compression='" + compression + "'>\n " + data +
                 "\n</data></layer>");
}

TEST(Tiled, EveryEncodingGivesTheSameTiles) {
  // The cells 0, 1, a flipped 2, and 0.
  const std::pair<std::string, std::string> packed[] = {
      {"", "AAAAAAEAAAACAACAAAAAAA=="},
      {"zlib", "eJxjYGBgYARiJgaGBiDFAAACrACE"},
      {"gzip", "H4sIAAAAAAACA2NgYGBgBGImBoYGIMUAANWw3YQQAAAA"},
      {"zstd", "KLUv/SAQgQAAAAAAAAEAAAACAACAAAAAAA=="}};
  std::vector<std::string> maps{
      xml_map("<layer><data encoding='csv'>0,1,\n2147483650,0</data></layer>"),
      xml_map("<layer><data><tile/><tile gid='1'/><tile gid='2147483650'/><tile/></data></layer>"),
      json_map(R"({"data": [0, 1, 2147483650, 0]})")};
  for (const auto& [compression, data] : packed) {
    maps.push_back(xml_layer(compression, data));
    maps.push_back(json_map(
        std::string(R"({"compression": ")").append(compression).append(R"(", "data": ")").append(data) +
        "\"}"));
  }
  for (const std::string& text : maps) EXPECT_EQ(tiled::parse_map(text, "m").tiles, 2) << text;
}

TEST(Tiled, ABadMapIsRefused) {
  expect_refusals([](const std::string& text) { tiled::parse_map(text, "m"); },
                  {{xml_layer("zlib", "eJxjYGBgYARi"), "m:2: a layer's zlib data is damaged"},
                   {xml_layer("zstd", "KLUv/SAQgQAAAAAA"), "zstd data is damaged"},
                   {xml_layer("lzma", ""), "not zlib, gzip or zstd"},
                   {xml_layer("", "?"), "not valid base64"},
                   {xml_layer("", "AAAAAA=="), "fewer than its 4 cells"},
                   // The start of 4 MB of zeros, of which no more is unpacked than it takes to tell.
                   {xml_layer("zstd", "KLUv/YBYAAk9AFQAABAAAAEA+/85wAICABAAAgAQ"), "more than its 4 cells"},
                   {xml_map("<layer width='99999' height='99999'><data/></layer>"), "over 200000000 cells"},
                   {"<map width='nan'/>", "m:1: width: 'nan' is not a number"},
                   {"<map>\n<layer>", "m:2: this is not valid XML"},
                   {json_map("", R"("width": 1e7, )"), "reaches beyond"}});
}

TEST(Tiled, BoundsFollowTheChunksAndTheOrientation) {
  const std::pair<std::string, Box> cases[] = {
      {xml_map("<layer><data encoding='csv'><chunk x='-16' y='4' width='2' height='1'>1,0</chunk>"
               "<chunk x='90' y='0' width='1' height='1'>0</chunk></data></layer>",
               "infinite='1'"),
       Box::flat(-512, 64, -448, 80)},
      {json_map(R"({"chunks": [{"x": 1, "y": 1, "width": 1, "height": 1, "data": [5]}]})",
                R"("infinite": true, )"),
       Box::flat(32, 16, 64, 32)},
      {json_map("", R"("orientation": "isometric", "width": 4, )"), Box::flat(0, 0, 96, 48)},
      {xml_map("", "orientation='oblique' skewx='-8' skewy='4'"), Box::flat(-16, 0, 64, 40)},
      {json_map("", R"("orientation": "oblique", "skewx": 8, )"), Box::flat(0, 0, 80, 32)},
      {xml_map("", "orientation='staggered'"), Box::flat(0, 0, 80, 24)},
      {xml_map("", "orientation='hexagonal' staggeraxis='x' hexsidelength='16'"), Box::flat(0, 0, 56, 40)}};
  for (const auto& [text, bounds] : cases) EXPECT_EQ(tiled::parse_map(text, "m").bounds(), bounds) << text;
}

TEST(Tiled, AWorldListsAndMatchesItsMaps) {
  const Scratch scratch;
  const std::string tileset = "<tileset source='art/set.tsx'/>";
  scratch.write("art/set.tsx", "<tileset><image source='set.png'/></tileset>");
  scratch.write("art/set.png", std::string(5000, 'x'));
  scratch.write("hero.tx", "<template><object type='hero'/></template>");
  scratch.write("m_-1_0.tmx",
                xml_map(tileset + "<tileset><tile><objectgroup><object/></objectgroup></tile></tileset>"));
  scratch.write(
      "m_0_0.tmx",
      xml_map(tileset + "<group><objectgroup><object template='hero.tx'/><object/></objectgroup></group>"));
  scratch.write("far/cave.json",
                json_map(R"({"layers": [{"objects": [{"properties": [{"value": "../m_0_0.tmx"}]}]}]})"));
  scratch.write("torn.tmx", "<map");
  scratch.write("w.world", R"json({"maps": [{"fileName": "far\\cave.json", "x": 900, "width": 1},
      {"fileName": "lost.tmx"}, {"fileName": "torn.tmx", "y": 37, "width": 9, "height": 9}],
      "patterns": [{"regexp": "m_(?<x>-?\\d+)_(\\d+)", "multiplierX": 64, "multiplierY": 32,
                    "offsetY": 5}]})json");
  const ImportedWorld world = imported_at(scratch.path());
  ASSERT_EQ(scene_names(world), "cave torn m_-1_0 m_0_0");
  EXPECT_EQ(scene_at(world, 0).bounds, Box::flat(900, 0, 964, 32));
  EXPECT_EQ(scene_at(world, 2).bounds, Box::flat(-64, 5, 0, 37));
  EXPECT_EQ(scene_at(world, 2).counts.objects, 0);
  EXPECT_EQ(scene_at(world, 3).counts.objects, 2);
  EXPECT_EQ(spaced(neighbours_of(world, 3)), "cave torn m_-1_0");
  EXPECT_EQ(spaced(assets_of(world, 3)), "art/set.png");
  EXPECT_EQ(start_of(world), "m_0_0");
  EXPECT_EQ(world.players.speed, 256);
  expect_warnings(
      world, {"lost.tmx: there is no such file; the map is left out", "torn.tmx:1: this is not valid XML"});

  std::filesystem::remove(scratch.path() / "w.world");
  EXPECT_EQ(imported_at(scratch.path()).world.levels.size(), 2U);
  EXPECT_EQ(scene_names(imported_at(scratch.path() / "far/cave.json")), "cave");
}

std::string xml_object(const std::string& properties, const std::string& attributes = "") {
  return "<objectgroup><object " + attributes + "><properties>" + properties +
         "</properties></object></objectgroup>";
}

// The maps that a.tmx leads to, among others that lie apart from it.
std::string maps_named_by(const std::string& map) {
  const Scratch scratch;
  scratch.write("a.tmx", map);
  for (const char* file : {"inn.tmx", "3.tmx", "deep/cave.tmx"}) scratch.write(file, xml_map(""));
  scratch.write("deep/door.tx",
                "<template><object><properties><property name='map' type='file' "
                "value='cave.tmx'/></properties></object></template>");
  return spaced(
      neighbours_of(imported_at(scratch.write(
                        "w.world", R"({"maps": [{"fileName": "a.tmx"}, {"fileName": "inn.tmx", "x": 100},
      {"fileName": "3.tmx", "x": 200}, {"fileName": "deep/cave.tmx", "x": 300}]})")),
                    0));
}

TEST(Tiled, AMapIsNamedInAnyKindOfProperty) {
  const auto text = [](const std::string& name, const std::string& value) {
    return xml_map(xml_object("<property name='" + name + "' value=\"" + value + "\"/>"));
  };
  const auto json = [](const std::string& value) {
    return json_map(R"({"objects": [{"properties": [{"name": "exit", "value": )" + value + "}]}]}");
  };
  const std::pair<std::string, std::string> cases[] = {
      {text("on_touch", "warp inn.tmx 3 4"), "inn"},
      {text("on_touch", "go('maps/cave.tmx')"), "cave"},
      {text("target", "inn:door"), "inn"},
      {text("target", "3"), "3"},
      {text("target", "warp 3.tmx 5 5"), "3"},
      {text("target", "dinner inn_2"), ""},
      {text("comment", "leads to inn.tmx later"), ""},
      {text("greeting", "Welcome to the inn here!"), ""},
      {text("music", "inn"), ""},
      {xml_map("<properties><property name='slug' value='inn'/></properties>"), ""},
      {xml_map(xml_object("<property name='script'>fade\nwarp inn\n</property>")), "inn"},
      {xml_map(xml_object("<property name='e' type='class'><properties><property name='m' "
                          "value='inn'/></properties></property>")),
       "inn"},
      {xml_map(xml_object(
           "<property name='e' type='list'><item type='list'><item value='inn'/></item></property>")),
       "inn"},
      {xml_map("<properties><property name='north' value='inn'/></properties>"), "inn"},
      {xml_map(xml_object("", "template='deep/door.tx'")), "cave"},
      {xml_map(xml_object("<property name='map' type='file' value='inn.tmx'/>", "template='deep/door.tx'")),
       "inn"},
      {json(R"({"far": {"map": "inn.tmx"}})"), "inn"},
      {json(R"([{"type": "file", "value": "inn.tmx"}, {"type": "class", "value": {"map": "cave"}}])"),
       "inn cave"}};
  for (const auto& [map, named] : cases) EXPECT_EQ(maps_named_by(map), named) << map;
}

TEST(Tiled, ADoorIsWhereItsObjectIsDrawn) {
  const Scratch scratch;
  scratch.write("a.tmx",
                xml_map(xml_object("<property name='to' value='b'/>", "x='12' y='0' width='8' height='8'"),
                        "orientation='isometric'"));
  scratch.write("b.tmx", xml_map(xml_object("<property name='to' value='a'/>",
                                            "gid='1' x='0' y='16' width='32' height='16'")));
  const ImportedWorld levels = imported_at(scratch.path());
  EXPECT_EQ(levels.world.levels[LevelId(1)].next, std::vector{LevelId(0)});
  EXPECT_TRUE(levels.world.portals.empty());
  ASSERT_EQ(levels.exits.size(), 2U);
  EXPECT_EQ(bounds_of(levels.exits[0].shape).centre(), (Point{44, 10}));

  const ImportedWorld world = imported_at(
      scratch.write("w.world", R"({"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 500}]})"));
  EXPECT_EQ(world.world.portals.at(0).ends[0].at, (Point{44, 10}));
  EXPECT_EQ(world.world.portals.at(0).ends[1].at, (Point{516, 8}));
}

TEST(Tiled, MapsThatAWorldDoesNotJoinAreLevels) {
  const Scratch scratch;
  for (const char* file : {"a.tmx", "b.tmx"}) scratch.write(file, xml_map(""));
  const ImportedWorld world = imported_at(
      scratch.write("w.world", R"({"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 500}]})"));
  ASSERT_EQ(world.world.levels.size(), 2U);
  EXPECT_EQ(world.world.levels[LevelId(0)].next, std::vector{LevelId(1)});
  expect_warnings(world, {});
}

TEST(Tiled, NumbersInPatternsAreReadAsTiledReadsThem) {
  const auto origin_of = [](const std::string& file, const std::string& members = "") {
    return tiled::parse_placements(R"({"patterns": [{)" + members + R"("regexp": "m(.*)_(.*)\\.tmx"}]})", "w",
                                   {&file, 1})
        .at(0)
        .origin;
  };
  EXPECT_EQ(origin_of("m+2_-03.tmx"), (Point{2, -3}));
  EXPECT_EQ(origin_of("m2b_1.5.tmx"), (Point{0, 0}));
  EXPECT_EQ(origin_of("m 7_99999999999.tmx"), (Point{7, 0}));
  EXPECT_EQ(origin_of("m2_2.tmx", R"("multiplierX": 1.5, "multiplierY": 10.0, "offsetY": "4", )"),
            (Point{2, 20}));
  EXPECT_THAT(error_of([&] { origin_of("m2_2.tmx", R"("multiplierX": 0, )"); }), HasSubstr("other than 0"));
}

TEST(Tiled, NoPatternHangsTheImport) {
  const std::vector<std::string> files{std::string(60, 'a'), "m12_345.tmx"};
  const auto place = [&](const std::string& pattern) {
    return tiled::parse_placements(R"({"patterns": [{"regexp": ")" + pattern + "\"}]}", "w", files);
  };
  EXPECT_TRUE(place("((a*)*)b").empty());
  EXPECT_EQ(place("(?i)M.*?([0-9]{1,3})_([0-9]{1,3})").at(0).origin, (Point{12, 345}));
  expect_refusals(
      place,
      {{"(a)", "exactly an x and a y"}, {"((", "cannot be used"}, {"((a?){200}){200}", "too many repeats"}});
}

}  // namespace
}  // namespace levelsim
