#include <numbers>

#include "tests/sim/import/projects.h"
#include "tests/sim/import/unreal/package_writer.h"

namespace levelsim::unreal_files {
namespace {

const Box small_floor{{0, 0, -100}, {1000, 1000, 0}};

Box box_of_size(double x, double y, double z) { return {{-x / 2, -y / 2, -z / 2}, {x / 2, y / 2, z / 2}}; }
Box from_above(const Box& box) { return Box::flat(box.min.x, box.min.y, box.max.x, box.max.y); }

std::string map_with_floor(const Box& floor = small_floor, Layout layout = ue_5_4) {
  MapWriter map(layout);
  map.block(floor);
  return map.finish();
}

class Unreal : public testing::Test {
 protected:
  Unreal() {
    scratch.write("Game.uproject", "{}");
    configure("");
  }

  void configure(const std::string& more) {
    scratch.write("Config/DefaultEngine.ini",
                  "[/Script/EngineSettings.GameMapsSettings]\r\nGameDefaultMap=/Game/Main.Main\r\n" + more);
  }
  void save(const std::string& name, const std::string& bytes) {
    scratch.write("Content/" + name + ".umap", bytes);
  }
  const World& read(bool all = false) { return (imported = imported_at(scratch.path(), all)).world; }
  const Scene& scene(const std::string& name) const { return scene_called(imported, name); }
  const Volume& volume(std::size_t index) const {
    if (index >= imported.world.volumes.size()) throw std::out_of_range("there is no such volume");
    return imported.world.volumes[VolumeId(index)];
  }
  std::string sublevels() const {
    return spaced(names_in(imported.world.scenes, imported.world.levels[LevelId(0)].sublevels));
  }
  std::string next() const {
    return spaced(names_in(imported.world.levels, imported.world.levels[LevelId(0)].next));
  }

  // Main streams Room, whose floor is `small_floor`, through one volume.
  void import_room_in(const Pose& pose, const std::vector<Box>& hulls) {
    MapWriter map(ue_5_4);
    map.sublevel("/Game/Room", {map.objects("EditorStreamingVolumes", {map.volume("V", pose, hulls)})});
    save("Main", map.finish());
    save("Room", map_with_floor());
    read();
  }

  Scratch scratch;
  ImportedWorld imported;
};

TEST_F(Unreal, EveryLayoutGivesTheSameWorld) {
  for (const Layout layout : {ue_4_10, ue_4_16, ue_4_25, ue_4_27, ue_5_1, ue_5_4_early, ue_5_4, ue_5_7}) {
    SCOPED_TRACE(testing::Message() << layout.ue4 << " " << layout.ue5);
    MapWriter map(layout);
    map.actor("PlayerStart", {{-300, 40, 90}});
    const int first =
        map.volume("Gate", {{0, 0, 100}, {}, {2, 1, 1}}, {box_of_size(1000, 600, 400)},
                   {map.choice("StreamingUsage", "SVB_VisibilityBlockingOnLoad"), map.flag("bDisabled")});
    // A quarter turn about z, and then a move.
    map.sublevel("/Game/Room_2",
                 {map.fields("LevelTransform", {map.quaternion("Rotation", {0, 0, 0.5}, 0.5),
                                                map.point("Translation", {5000, 0, 0})}),
                  map.objects("EditorStreamingVolumes", {first})},
                 "LevelStreamingAlwaysLoaded");
    map.sublevel("/Game/Cave",
                 {map.objects("EditorStreamingVolumes", {0, first}),
                  map.real("MinTimeBetweenVolumeUnloadRequests", 7.5), map.flag("bShouldBlockOnLoad")});
    map.call("OpenLevel", "End");
    save("Main", map.finish());
    for (const char* name : {"Room_2", "Cave", "End"}) save(name, map_with_floor(small_floor, layout));

    const World& world = read();
    expect_warnings(imported, {});
    ASSERT_EQ(scene_names(imported), "Main Room_2 Cave End");
    EXPECT_EQ(world.engine.name, layout.ue5 > 0 ? "unreal5" : "unreal4");
    EXPECT_EQ(sublevels(), "Room_2");
    EXPECT_EQ(next(), "End");
    EXPECT_EQ(world.levels[LevelId(0)].gameplay_bounds->centre(), (Point{-300, 40, 90}));
    EXPECT_EQ(from_above(*scene("Room_2").bounds), Box::flat(4000, 0, 5000, 1000));
    EXPECT_EQ(scene("Cave").counts, (Counts{.objects = 3, .colliders = 1}));
    EXPECT_EQ(scene("Cave").unload->time, 7500ms);
    EXPECT_TRUE(scene("Cave").blocking);
    EXPECT_EQ(spaced(names_in(world.scenes, volume(0).scenes)), "Cave");
    EXPECT_EQ(std::get<Box>(volume(0).shape), (Box{{-1000, -300, -100}, {1000, 300, 300}}));
    EXPECT_EQ(volume(0).name, "Gate");
    EXPECT_EQ(volume(0).usage, Usage::block_and_show);
    EXPECT_FALSE(volume(0).enabled);
    EXPECT_EQ(imported.maps.at(2).actors, 3);
    EXPECT_EQ(spaced(imported.maps.at(2).sublevels), "/Game/Room_2 /Game/Cave");
  }
}

TEST_F(Unreal, EachUsageIsKept) {
  save("Room", map_with_floor());
  for (const auto& [name, usage] :
       {std::pair("SVB_Loading", Usage::load), std::pair("SVB_BlockingOnLoad", Usage::block),
        std::pair("SVB_LoadingNotVisible", Usage::load_hidden),
        std::pair("SVB_LoadingAndVisibility", Usage::load_and_show)}) {
    MapWriter map(ue_4_27);
    const int real =
        map.volume("A", {}, {box_of_size(9000, 9000, 900)}, {map.choice("StreamingUsage", name)});
    const int preview = map.volume("B", {}, {box_of_size(90, 90, 90)}, {map.flag("bEditorPreVisOnly")});
    map.sublevel("/Game/Room", {map.objects("EditorStreamingVolumes", {real, preview})});
    save("Main", map.finish());
    read();
    EXPECT_EQ(volume(0).usage, usage) << name;
    EXPECT_TRUE(volume(1).preview_only);
    EXPECT_EQ(scene("Room").bounds.has_value(), shows(usage)) << "nobody stands in what is not shown";
  }
}

TEST_F(Unreal, ATurnedVolumeKeepsItsShape) {
  import_room_in({{100, 0, 0}, {0, 45, 0}}, {box_of_size(2000, 200, 400)});
  EXPECT_TRUE(contains(volume(0).shape, {700, 600, 0}));
  EXPECT_FALSE(contains(volume(0).shape, {700, -600, 0}));
  EXPECT_NEAR(imported.maps.at(0).volumes.at(0).max.x, 100 + 1100 / std::sqrt(2.0), 1e-6);

  // Roll takes y to -z, pitch takes x to z, and yaw takes x to y.
  import_room_in({{}, {90, 90, 90}}, {{{0, 0, 0}, {1000, 200, 300}}});
  const Box turned = imported.maps.at(0).volumes.at(0);
  EXPECT_LT(length(turned.min - Point{-300, 0, 0}) + length(turned.max - Point{0, 200, 1000}), 1e-6);

  import_room_in({}, {box_of_size(200, 200, 400), box_of_size(200, 200, 400).moved({900, 0, 0})});
  EXPECT_TRUE(contains(volume(1).shape, {900, 0, 0}));
  EXPECT_EQ(imported.maps.at(0).volumes, (std::vector<Box>{{{-100, -100, -200}, {1000, 100, 200}}}));
}

// Single precision leaves the sides of a cylinder not quite flat.
TEST_F(Unreal, ARoundVolumeCanBeWrittenAndReadBack) {
  save("Room", map_with_floor());
  for (const int sides : {8, 12, 16, 32, 100}) {
    for (const Point rotation : {Point{}, Point{10, 33, 7}}) {
      std::vector<Point> hull;
      for (int side = 0; side < sides; ++side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        for (const double z : {-900.0, 900.0})
          hull.push_back({3000 * std::cos(angle), 3000 * std::sin(angle), z});
      }
      MapWriter map(ue_4_27);
      map.sublevel("/Game/Room",
                   {map.objects("EditorStreamingVolumes",
                                {map.volume_of_points("V", {{50'000, 0, 0}, rotation}, {hull})})});
      save("Main", map.finish());
      read();
      const Shape shape = parse_world(imported_yaml(imported), "w.yaml").world.volumes[VolumeId(0)].shape;
      EXPECT_TRUE(contains(shape, {51'800, 1800, 0})) << sides;
      EXPECT_FALSE(contains(shape, {52'400, 2400, 0})) << sides;
    }
  }
}

TEST_F(Unreal, ATriggerIsShortOnlyIfItIsSoFromEverySide) {
  import_room_in({}, {{{-20, -20, -100}, {1020, 1020, 300}}});
  EXPECT_EQ(from_above(*scene("Room").bounds), from_above(small_floor));

  // A corridor leads in from the west, so the other sides are walls.
  import_room_in({}, {{{-3000, -20, -100}, {1020, 1020, 300}}});
  EXPECT_EQ(scene("Room").bounds->min.x, 0);
  EXPECT_LT(scene("Room").bounds->max.x, 900);
  EXPECT_GT(scene("Room").bounds->min.y, 100);
  EXPECT_LT(scene("Main").bounds->min.x, -3000);
}

TEST_F(Unreal, AVolumeOnAnotherFloorCanBeEntered) {
  MapWriter map(ue_5_4);
  map.actor("PlayerStart", {{0, 0, 90}});
  for (const double height : {100.0, 2000.0})
    map.sublevel("/Game/Room",
                 {map.objects("EditorStreamingVolumes",
                              {map.volume("V", {{0, 0, height}}, {box_of_size(900, 900, 400)})})});
  save("Main", map.finish());
  save("Room", map_with_floor());
  read();
  EXPECT_EQ(scene_names(imported), "Main Room Main/Room");
  EXPECT_EQ(bounds_of(volume(0).shape).max.z, 300);
  EXPECT_TRUE(contains(volume(1).shape, scene("Main").bounds->centre()));
}

TEST_F(Unreal, ASublevelThatScriptsLoadGetsAnAssumedVolume) {
  MapWriter map(ue_5_4);
  map.sublevel("/Game/First", {map.flag("bInitiallyLoaded")});
  map.sublevel("/game/OLDNAME");
  map.sublevel("/Game/Lost");
  save("Main", map.finish());
  PackageWriter renamed(ue_5_4);
  renamed.import_asset("World", "/Game/Room");
  save("OldName", renamed.bytes());
  for (const char* name : {"First", "Room"}) save(name, map_with_floor());
  read();
  EXPECT_EQ(sublevels(), "First");
  EXPECT_EQ(volume(0).name, "Room");
  EXPECT_TRUE(contains(volume(0).shape, {-200, -200, 0}));
  EXPECT_EQ(imported.assumed_volumes.size(), 1U);
  expect_warnings(imported, {"Main.umap: the map /Game/Lost is not in the project"});
}

TEST_F(Unreal, MeshesGiveBoundsAndSharedSizes) {
  scratch.write("Content/Rock.uasset",
                mesh_package(ue_4_27, {{0, 0, 0}, {400, 800, 100}}, 50'000, "/Stones/Moss"));
  scratch.write("Plugins/Art/Stones/Stones.uplugin", "{}");
  scratch.write("Plugins/Art/Stones/Content/Moss.uasset", lfs_pointer);
  for (const std::string name : {"Main", "Other"}) {
    MapWriter map(ue_5_4);
    const int parent = map.actor("Lift_C", {{1000, 0, 0}, {}, {2, 2, 2}});
    map.actor(
        "StaticMeshActor", {{50, 0, 0}}, {},
        {map.object("StaticMesh", map.import_asset("StaticMesh", "/Game/Rock")),
         map.object("AttachParent", parent + 1), map.fields("BodyInstance", {map.flag("bSimulatePhysics")})});
    map.actor("BP_Sky_Sphere_C", {{0, 0, 90'000}});
    save(name, map.finish());
  }
  read(true);
  EXPECT_EQ(from_above(*scene("Main").bounds), Box::flat(1000, 0, 1900, 1600));
  EXPECT_EQ(scene("Main").counts, (Counts{7, 2, 1, 1}));
  EXPECT_NEAR(static_cast<double>(only_asset(imported).size.count), 5'050'000, 2000);
  expect_warnings(imported, {"Git LFS pointers stand for"});
}

TEST_F(Unreal, LevelInstancesArePlacedAndMayNest) {
  MapWriter map(ue_5_4), house(ue_5_4);
  for (const double x : {3000.0, 6000.0})
    map.actor("LevelInstance", {{x, 0, 0}}, {map.soft_path("WorldAsset", "/Game/House")});
  house.actor("LevelInstance", {{0, 500, 0}}, {house.soft_path("WorldAsset", "/Game/Floor")});
  save("Main", map.finish());
  save("House", house.finish());
  save("Floor", map_with_floor());
  read(true);
  EXPECT_EQ(sublevels(), "House Main/House");
  EXPECT_EQ(from_above(*scene("Main/House").bounds), Box::flat(6000, 500, 7000, 1500));
  EXPECT_EQ(scene("House").counts.objects, 8);

  MapWriter ring(ue_5_4);
  ring.actor("LevelInstance", {}, {ring.soft_path("WorldAsset", "/Game/House")});
  save("Floor", ring.finish());
  read();
  expect_warnings(imported, {"these level instances form a cycle"});
}

TEST_F(Unreal, TilesLoadWithinTheirDistance) {
  for (const Layout layout : {ue_4_10, ue_4_27}) {
    MapWriter map(layout), west(layout), east(layout);
    map.add("WorldComposition", "Composition", 0);
    west.make_tile({10'000, 0}, small_floor, 2000);
    east.make_tile({5000, 0}, small_floor, 500, "/Game/Tiles/West");
    save("Main", map.finish());
    save("Tiles/West", west.finish());
    save("Tiles/East", east.finish());
    read();
    EXPECT_EQ(scene("East").bounds, small_floor.moved({15'000, 0, 0}));
    EXPECT_TRUE(contains(volume(0).shape, {14'510, 0, 0}));
    EXPECT_FALSE(contains(volume(0).shape, {14'490, 0, 0}));
    EXPECT_FALSE(contains(volume(0).shape, {14'600, -400, 0}));
    EXPECT_TRUE(contains(volume(1).shape, {8010, 500, 0}));
  }
}

TEST_F(Unreal, ExternalActorsAreSortedIntoCells) {
  const auto save_main = [&](bool streams) {
    MapWriter map(ue_5_7);
    const int layer = map.add("RuntimePartitionLHGrid", "Grid", 0),
              hash = map.add("WorldPartitionRuntimeHashSet", "Hash", 0);
    const int partition = map.add("WorldPartition", "Partition", 0);
    map.fill(layer, {map.whole("CellSize", 2000), map.whole("LoadingRange", 5000)});
    map.fill(hash, {map.structs("RuntimePartitions",
                                {{map.word("Name", "Near"), map.object("MainLayer", layer)}})});
    map.fill(partition, {map.object("RuntimeHash", hash), map.flag("bEnableStreaming", streams)});
    save("Main", map.finish({map.flag("bUseExternalActors")}));
  };
  MapWriter parent(ue_5_1, true), child(ue_5_4, true), wide(ue_5_7, true), always(ue_5_7, true);
  parent.actor("Ship", {{-3000, 100, 0}});
  child.actor("Mast", {{0, 4000, 0}}, {},
              {child.object("AttachParent", child.import_object("SceneComponent", "Root",
                                                                child.import_object("Ship", "Ship_1", 0)))});
  wide.block({{0, 0, -100}, {3000, 100, 0}});
  always.block(small_floor, {always.flag("bIsSpatiallyLoaded", false)});
  int file = 0;
  for (MapWriter* actor : {&parent, &child, &wide, &always})
    scratch.write("Content/__ExternalActors__/Main/0/AB/" + std::to_string(++file) + ".uasset",
                  actor->finish());
  scratch.write("Content/__ExternalActors__/Main/Other/0/AB/5.uasset", wide.finish());

  save_main(true);
  const World& world = read();
  EXPECT_EQ(scene_names(imported), "Main Main/Near_L0_X-2_Y0 Main/Near_L0_X-2_Y2 Main/Near_L1_X0_Y0");
  EXPECT_EQ(imported.maps.at(0).actors, 5);
  EXPECT_EQ(from_above(*scene_at(imported, 2).bounds), Box::flat(-4000, 4000, -2000, 6000));
  EXPECT_EQ(scene_at(imported, 3).size.count, std::ssize(wide.finish()));
  EXPECT_EQ(world.streaming.radius.activate, 5000);
  EXPECT_FALSE(world.streaming.sweep.after_unload);

  save_main(false);
  read();
  EXPECT_EQ(scene_names(imported), "Main");
  EXPECT_EQ(scene("Main").counts.objects, 9);
}

TEST_F(Unreal, TheLevelsAreThoseThatTheGameOpens) {
  MapWriter playable(ue_5_4);
  playable.actor("PlayerStart", {});
  for (const char* name : {"Level_2", "Unused", "StarterContent/Sample"}) save(name, playable.finish());
  save("Room", map_with_floor());
  const auto import_with = [&](const std::string& function, const std::string& value,
                               const std::string& exit = "None") {
    MapWriter map(ue_5_4);
    map.call(function, value);
    map.actor("Door_C", {}, {map.word("Exit", exit), map.text("ActorLabel", "Unused")});
    save("Main", map.finish());
    read();
    return scene_names(imported);
  };
  EXPECT_EQ(import_with("OpenLevel", "level_2"), "Main Level_2");
  EXPECT_TRUE(imported.assumed_next.empty());
  EXPECT_EQ(import_with("ExecuteConsoleCommand", "open /Game/Level_2?listen"), "Main Level_2");
  EXPECT_EQ(import_with("PrintString", "Unused", "Level_2"), "Main Level_2");
  EXPECT_EQ(import_with("OpenLevel", ""), "Main Level_2 Unused") << "a variable may name any";
  EXPECT_EQ(import_with("LoadLevelInstance", "Room"), "Main Room");
  EXPECT_EQ(imported.world.levels.size(), 1U);
  EXPECT_EQ(read(true).levels.size(), 4U);
  scratch.write("Config/DefaultGame.ini",
                "[/Script/UnrealEd.ProjectPackagingSettings]\n+MapsToCook=(FilePath=\"/Game/Unused\")\n");
  EXPECT_EQ(import_with("OpenLevel", ""), "Main Unused");
}

TEST_F(Unreal, ABlueprintsVariablesAndTablesMayNameMaps) {
  PackageWriter instance(ue_4_27), table(ue_4_27);
  instance.import_asset("DataTable", "/Game/Rooms");
  const int defaults = instance.add("Instance_C", "Default__Instance_C", 0),
            rows = table.add("DataTable", "Rooms", 0);
  instance.fill(defaults, {instance.point("Place", {1, 2, 3}),
                           instance.structs("Floors", {{instance.word("Map", "Cellar")}})});
  table.fill(rows, {},
             joined({bytes_of(1), table.name_bytes("Row"), table.closed({table.text("Map", "Attic")})}));
  scratch.write("Content/Instance.uasset", instance.bytes());
  scratch.write("Content/Rooms.uasset", table.bytes());
  configure("GameInstanceClass=/Game/Instance.Instance_C\n");
  for (const char* name : {"Main", "Attic", "Cellar"}) save(name, map_with_floor());
  read();
  EXPECT_EQ(scene_names(imported), "Main");
  MapWriter map(ue_4_27);
  map.call("LoadLevelInstance", "");
  save("Main", map.finish());
  EXPECT_EQ(read().volumes.size(), 2U);
}

TEST_F(Unreal, TheIniFilesSetTheBudgets) {
  configure(
      "[ConsoleVariables]\ns.asyncloadingtimelimit = 2.5f ; tuned\n"
      "[/Script/"
      "Engine.StreamingSettings]\ns.AsyncLoadingTimeLimit=9\n;s.LevelStreamingActorsUpdateTimeLimit=1\n"
      "s.LevelStreamingActorsUpdateTimeLimit=3.000000\ns.LevelStreamingComponentsRegistrationGranularity=4\n"
      "s.UnregisterComponentsTimeLimit=0\ns.ForceGCAfterLevelStreamedOut=False\ns."
      "UseBackgroundLevelStreaming=maybe\n"
      "[/Script/Engine.GarbageCollectionSettings]\ngc.TimeBetweenPurgingPendingKillObjects=30\n");
  MapWriter map(ue_5_4);
  map.sublevel("/Game/Room");
  save("Main", map.finish());
  save("Room", map_with_floor());
  const World& world = read();
  EXPECT_EQ(world.engine.load_budget, 2500us);
  EXPECT_EQ(world.streaming.activation.budget, 3ms);
  EXPECT_EQ(world.streaming.activation.batch, 4);
  EXPECT_EQ(world.streaming.teardown->mode, Slicing::Mode::all_at_once);
  EXPECT_FALSE(world.streaming.sweep.after_unload);
  EXPECT_EQ(world.streaming.sweep.every, 30s);
  expect_warnings(imported, {"DefaultEngine.ini:12: s.UseBackgroundLevelStreaming"});
}

TEST_F(Unreal, APluginsContentHasItsName) {
  const Scratch plugin;
  MapWriter map(ue_5_4);
  map.sublevel("/Tools/Room", {}, "LevelStreamingAlwaysLoaded");
  plugin.write("Content/Show.umap", map.finish());
  plugin.write("Content/Room.umap", map_with_floor());
  imported = imported_at(plugin.write("Tools.uplugin", "{}"));
  EXPECT_EQ(sublevels(), "Room");
}

TEST_F(Unreal, AFileThatCannotBeReadIsNamed) {
  const std::string good = map_with_floor();
  MapWriter cooked(ue_4_27);
  cooked.package_flags = 0x80000000;
  save("Cooked", cooked.finish());
  save("Cut", good.substr(0, good.size() - 1));
  save("Empty", "");
  save("Newer", map_with_floor(small_floor, {-9, 522, 1019}));
  save("Pointer", lfs_pointer);
  save("Text", "Begin Map");
  EXPECT_THAT(error_of([&] { read(); }), HasSubstr("no scene that can be read"));
  save("Main", good);
  read(true);
  EXPECT_EQ(scene_names(imported), "Main");
  expect_warnings(imported,
                  {"Cooked.umap: the package is cooked", "Cut.umap: the package is cut short",
                   "Empty.umap: the file is empty", "Newer.umap: the package is newer than Unreal 5.7",
                   "Pointer.umap: this is a Git LFS pointer", "Text.umap: this is not an Unreal package"});
}

}  // namespace
}  // namespace levelsim::unreal_files
