#include "sim/import/unity/hierarchy.h"
#include "tests/sim/import/projects.h"

namespace levelsim {
namespace {

using UnityId = std::int64_t;

std::string unity_ref(UnityId id, const std::string& guid = "") {
  // Unity wraps a long reference.
  return "{fileID: " + std::to_string(id) + (guid.empty() ? "" : ",\n        guid: " + guid + ", type: 3") +
         "}";
}

std::string unity_document(const std::string& type, UnityId id, const std::string& fields,
                           const std::string& flag = "") {
  return "--- !u!1839735485 &" + std::to_string(id) + flag + "\n" + type + ":\n" + fields;
}

// Its transform has the next id.
std::string unity_object(UnityId id, UnityId father = 0, const std::string& position = "x: 0, y: 0, z: 0",
                         const std::string& more = "") {
  return unity_document("GameObject", id, "  m_Name: Cave\n") +
         unity_document("Transform", id + 1,
                        "  m_GameObject: " + unity_ref(id) + "\n  m_LocalPosition: {" + position + "}\n" +
                            more + "  m_Father: " + unity_ref(father) + "\n");
}

std::string unity_component(const std::string& type, UnityId id, UnityId owner,
                            const std::string& fields = "") {
  return unity_document(type, id, "  m_GameObject: " + unity_ref(owner) + "\n" + fields);
}

std::string unity_floor(const std::string& position) {
  return unity_object(10, 0, position) +
         unity_component("BoxCollider", 12, 10, "  m_Size: {x: 100, y: 4, z: 50}\n");
}

std::string unity_instance(UnityId id, const std::string& guid, const std::string& changes = "",
                           UnityId parent = 0) {
  return unity_document("PrefabInstance", id,
                        "  m_Modification:\n    m_TransformParent: " + unity_ref(parent) + "\n" + changes +
                            "  m_SourcePrefab: " + unity_ref(100100000, guid) + "\n");
}

std::string unity_override(UnityId target, const std::string& property, const std::string& value) {
  return "    - target: " + unity_ref(target, "g") + "\n      propertyPath: " + property +
         "\n      value: " + value + "\n      objectReference: {fileID: 0}\n";
}

std::string unity_removal(const std::string& list, std::initializer_list<UnityId> ids) {
  std::string text = "    m_Removed" + list + ":\n";
  for (const UnityId id : ids) text += "    - " + unity_ref(id, "g") + "\n";
  return text;
}

// An object at `x` with a trigger box of this width, and the script with these fields.
std::string unity_trigger(UnityId id, int x, int width, const std::string& script,
                          const std::string& fields) {
  return unity_object(id, 0, "x: " + std::to_string(x) + ", y: 0, z: 0") +
         unity_component("BoxCollider", id + 2, id,
                         "  m_IsTrigger: 1\n  m_Size: {x: " + std::to_string(width) + ", y: 4, z: 50}\n") +
         unity_component("MonoBehaviour", id + 3, id,
                         "  m_Script: " + unity_ref(11500000, script) + "\n" + fields);
}

class Unity : public testing::Test {
 protected:
  // Its guid is its name.
  void asset(const std::string& file, const std::string& documents, bool is_text = true) const {
    scratch.write("Assets/" + file,
                  is_text ? "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n" + documents : documents);
    scratch.write("Assets/" + file + ".meta",
                  "\xEF\xBB\xBF"
                  "fileFormatVersion: 2\r\nguid: " +
                      file.substr(0, file.find('.')) + "\r\n");
  }

  void build(std::initializer_list<std::string> scenes) const {
    std::string text =
        "%YAML 1.1\n--- !u!1045 &1\nEditorBuildSettings:\n  m_Scenes:\n  - enabled: 0\n    path: "
        "Assets/Off.unity\n";
    for (const std::string& scene : scenes) text += "  - enabled: 1\n    path: Assets/" + scene + ".unity\n";
    scratch.write("ProjectSettings/EditorBuildSettings.asset", text);
  }

  ImportedWorld import(bool all = true) const { return imported_at(scratch.path(), all); }

  Counts counts_of(const std::string& documents) const {
    asset("S.unity", documents);
    return scene_at(import(), 0).counts;
  }

  // Two objects, the child with a script, a collider and a body.
  void crate() const {
    asset("crate.prefab", unity_object(100) + unity_object(-200, 101) +
                              unity_component("MonoBehaviour", 300, -200) +
                              unity_component("BoxCollider", 400, -200, "  m_Size: {x: 4, y: 4, z: 6}\n") +
                              unity_component("Rigidbody", 500, -200));
  }

  Scratch scratch;
};

TEST_F(Unity, CountsTheDocumentsOfAScene) {
  EXPECT_EQ(counts_of(unity_object(1) + unity_component("MonoBehaviour", 3, 1) +
                      unity_component("MonoBehaviour", 4, 0) + unity_component("CharacterController", 5, 1) +
                      unity_component("TilemapCollider2D", 6, 1) + unity_component("Rigidbody2D", 7, 1) +
                      unity_document("GameObject", 8, "", " stripped")),
            (Counts{1, 1, 2, 1}));
}

TEST_F(Unity, RemovalsReachIntoVariantsAndNestedPrefabs) {
  crate();
  const UnityId nested = 0x7000;
  const auto inner = [&](UnityId id) { return (nested ^ id) & INT64_MAX; };
  asset("variant.prefab", unity_instance(nested, "crate") +
                              unity_document("Rigidbody", 77,
                                             "  m_CorrespondingSourceObject: " + unity_ref(500, "crate") +
                                                 "\n  m_PrefabInstance: " + unity_ref(nested) + "\n",
                                             " stripped") +
                              unity_component("MonoBehaviour", 78, inner(-200)));
  EXPECT_EQ(counts_of(unity_instance(1, "variant")), (Counts{2, 2, 1, 1}));
  EXPECT_EQ(
      counts_of(unity_instance(1, "variant", unity_removal("Components", {inner(300), inner(300), 77, 999}))),
      (Counts{2, 1, 1, 0}));
  EXPECT_EQ(
      counts_of(unity_instance(
          1, "variant", unity_removal("GameObjects", {inner(-200)}) + unity_removal("Components", {77}))),
      (Counts{1, 0, 0, 0}));
}

TEST_F(Unity, ModelsAndAbsentPrefabsAreOneObjectEach) {
  asset("tree.fbx", "", false);
  asset("gone.prefab", "");
  std::filesystem::remove(scratch.path() / "Assets/gone.prefab");
  EXPECT_EQ(counts_of(unity_instance(1, "tree") + unity_instance(2, "gone") + unity_instance(3, "ab12")),
            Counts{3});
  expect_warnings(import(), {"gone.prefab: there is no such file", "ab12"});
}

TEST_F(Unity, ReadsPrefabsFromBefore2018) {
  asset("old.prefab",
        unity_document("Prefab", 100100000, "  m_ParentPrefab: {fileID: 0}\n  m_IsPrefabParent: 1\n") +
            unity_object(100) + unity_component("BoxCollider", 300, 100));
  const auto old_instance = [](UnityId id) {
    return unity_document("Prefab", id, "  m_ParentPrefab: " + unity_ref(1, "old") + "\n");
  };
  const std::string written_out = unity_document("GameObject", 5, "  m_PrefabInternal: {fileID: 2}\n");
  EXPECT_EQ(counts_of(old_instance(1) + old_instance(2) + written_out), (Counts{2, 0, 1, 0}));
}

TEST_F(Unity, BoundsFollowParentsAndOverridesButNotCamerasTriggersOrSeas) {
  crate();
  const std::string quarter_turn =
      "  m_LocalRotation: {x: 0, y: 0.7071068, z: 0, w: 0.7071068}\n  m_LocalScale: {x: 2, y: 2, z: 2}\n";
  asset("S.unity",
        unity_object(1, 0, "x: 100, y: 7, z: 0", quarter_turn) +
            unity_instance(5, "crate",
                           "    m_Modifications:\n" + unity_override(101, "m_LocalPosition.x", "10"), 2) +
            unity_object(6, 0, "x: -500, y: 0, z: 0") + unity_component("Camera", 8, 6) + unity_object(20) +
            unity_component("BoxCollider", 23, 20, "  m_Size: {x: 9000, y: 1, z: 9}\n") +
            unity_component("BoxCollider", 22, 20, "  m_IsTrigger: 1\n  m_Size: {x: 900, y: 1, z: 900}\n"));
  EXPECT_EQ(scene_at(import(), 0).bounds, (Box{{94, -24, 3}, {106, -16, 11}}));
}

TEST_F(Unity, TilemapsMakeAFlatWorld) {
  asset("S.unity",
        unity_object(1) + unity_component("Grid", 3, 1, "  m_CellSize: {x: 2, y: 2, z: 0}\n") +
            unity_component("Tilemap", 4, 1,
                            "  m_Tiles:\n  - first: {x: -3, y: 0, z: 0}\n    second:\n      m_TileIndex: 90\n"
                            "  - first: {x: 9, y: 4, z: 0}\n"));
  EXPECT_EQ(scene_at(import(), 0).bounds, Box::flat(-6, 0, 20, 10));
}

TEST_F(Unity, ACycleABinarySceneAndAPointerAreNamed) {
  asset("a.prefab", unity_object(1) + unity_instance(5, "b"));
  asset("b.prefab", unity_object(1, 2) + unity_instance(5, "a"));
  asset("Binary.unity", std::string(64, '\0'), false);
  asset("Pointer.unity", lfs_pointer, false);
  asset("Torn.unity", unity_object(1) + "<<<<<<< HEAD\n");
  EXPECT_THAT(error_of([&] { import(); }), HasSubstr("Binary.unity: this is a binary file"));
  EXPECT_EQ(counts_of(unity_instance(1, "a")), Counts{3});
  expect_warnings(import(), {"cycle: Assets/a.prefab -> Assets/b.prefab -> Assets/a.prefab",
                             "Binary.unity: this is a binary", "Pointer.unity: this is a Git LFS pointer",
                             "Torn.unity:11: this is an unresolved merge"});
}

TEST_F(Unity, DoublingPrefabsAreCountedWithoutBeingWrittenOut) {
  asset("p0.prefab", unity_object(1));
  for (int depth = 1; depth <= 40; ++depth) {
    const std::string inner = "p" + std::to_string(depth - 1);
    asset("p" + std::to_string(depth) + ".prefab",
          unity_object(1) + unity_instance(8, inner, "", 2) + unity_instance(16, inner, "", 2));
  }
  asset("S.unity", unity_instance(1, "p25"));
  asset("T.unity", unity_instance(1, "p40"));
  const ImportedWorld world = import();
  EXPECT_EQ(scene_at(world, 0).counts.objects, (1 << 26) - 1);
  expect_warnings(world, {"T.unity: its instances come to over 1000000000 objects"});
}

TEST(UnityExpansion, AnAbridgedInstanceKeepsItsCountsAndItsPlace) {
  const unity::Hierarchy prefab = unity::expand(unity_floor("x: 7, y: 0, z: 0"), "p", true, {});
  std::string warning;
  const unity::ExpansionContext context{
      [&](std::string_view) { return &prefab; }, [&](const std::string& text) { warning = text; }, {0, 0, 0}};
  const std::string changes = "    m_Modifications:\n" + unity_override(11, "m_LocalPosition.z", "25") +
                              unity_removal("Components", {12});
  const unity::Content total = unity::expand(unity_instance(1, "p", changes), "s", false, context).total;
  EXPECT_EQ(total.counts, (Counts{1, 0, 1, 0}));
  EXPECT_EQ(total.extent.box(), (Box{{-43, -2, 0}, {57, 2, 50}}));
  EXPECT_THAT(warning, HasSubstr("may still be counted"));
}

TEST_F(Unity, LevelsAreFoundInTheBuildListOrBeyondIt) {
  const std::string floor = unity_floor("x: 0, y: 0, z: 0");
  for (const char* name : {"Hall", "Off", "Cave"}) asset(name + std::string(".unity"), floor);
  asset("Boot.unity", unity_object(1));
  build({"Boot"});
  EXPECT_EQ(scene_names(import(false)), "Cave Hall Off");
  asset("Hall.unity", floor + unity_component("MonoBehaviour", 20, 10, "  nextScene: Cave\n"));
  build({"Boot", "Hall"});
  const ImportedWorld world = imported_at(scratch.path() / "ProjectSettings/EditorBuildSettings.asset");
  EXPECT_EQ(scene_names(world), "Hall Cave");
  EXPECT_EQ(start_of(world), "Hall");
  EXPECT_EQ(next_of(world, "Hall"), "Cave");
  EXPECT_TRUE(world.assumed_next.empty());
  EXPECT_EQ(scene_names(imported_at(scratch.path() / "Assets/")), "Hall Cave");
}

TEST_F(Unity, ABuildProfileMayHaveItsOwnList) {
  for (const char* name : {"Sample", "Hall", "Cave"})
    asset(name + std::string(".unity"), unity_floor("x: 0, y: 0, z: 0"));
  build({"Sample"});
  const auto scenes_with = [&](const std::string& overrides) {
    asset("Windows.asset",
          unity_document("MonoBehaviour", 1,
                         "  m_Script: {fileID: 15003, guid: 0000000000000000e000000000000000, type: 0}\n"
                         "  m_OverrideGlobalSceneList: " +
                             overrides +
                             "\n  m_Scenes:\n  - m_enabled: 1\n    m_path: Assets/Hall.unity\n"
                             "  - m_enabled: 0\n    m_path: Assets/Cave.unity\n"));
    return scene_names(import(false));
  };
  EXPECT_EQ(scenes_with("1"), "Hall");
  EXPECT_EQ(scenes_with("0"), "Sample");
}

TEST_F(Unity, AddressableScenesArePlayed) {
  for (const char* name : {"Hall", "Off", "Cave"})
    asset(name + std::string(".unity"), unity_floor("x: 0, y: 0, z: 0"));
  build({"Hall"});
  asset("Group.asset",
        unity_document("MonoBehaviour", 1, "  m_GroupName: G\n  m_SerializeEntries:\n  - m_GUID: Cave\n"));
  EXPECT_EQ(scene_names(import(false)), "Hall Cave");
}

TEST_F(Unity, LightmapsAreNamedInBinary) {
  asset("0123456789abcdef0123456789abcdef.exr", std::string(50'000, 'x'), false);
  const std::string swapped = "\x10\x32\x54\x76\x98\xBA\xDC\xFE";
  asset("LightingData.asset", std::string(11, '\0') + '\x16' + std::string(40, '\0') + swapped + swapped,
        false);
  asset("S.unity", unity_document("LightmapSettings", 3,
                                  "  m_LightingDataAsset: " + unity_ref(1, "LightingData") + "\n"));
  EXPECT_EQ(scene_at(import(), 0).size.count / 1000, 50);
}

TEST_F(Unity, ATerrainIsAsLargeAsItsDataAndIsNeverTurned) {
  asset("land.asset", unity_document("TerrainData", 1,
                                     "  m_Heightmap:\n    m_Heights: 0000ff3f\n    m_Resolution: 513\n"
                                     "    m_Scale: {x: 8, y: 600, z: 2}\n"));
  asset("S.unity", unity_object(1, 0, "x: 10, y: 0, z: 0", "  m_LocalRotation: {x: 0, y: 1, z: 0, w: 0}\n") +
                       unity_component("Terrain", 3, 1, "  m_TerrainData: " + unity_ref(1, "land") + "\n"));
  EXPECT_EQ(scene_at(import(), 0).bounds, (Box{{10, 0, 0}, {4106, 1024, 300}}));
}

TEST_F(Unity, TilesLieWhereTheirGridPutsThem) {
  const auto bounds = [&](const std::string& layout) {
    asset("S.unity",
          unity_object(1) +
              unity_component("Grid", 3, 1, "  m_CellSize: {x: 20, y: 8, z: 0}\n  " + layout + "\n") +
              unity_component("Tilemap", 4, 1, "  m_Tiles:\n  - first: {x: 3, y: 1, z: 0}\n"));
    return scene_at(import(), 0).bounds;
  };
  EXPECT_EQ(bounds("m_CellLayout: 1"), Box::flat(60, 2, 80, 10));
  EXPECT_EQ(bounds("m_CellLayout: 2"), Box::flat(10, 16, 30, 24));
  EXPECT_EQ(bounds("m_CellSwizzle: 2"), Box::flat(8, 60, 16, 80));
}

TEST_F(Unity, SingleLoadsMakeLevelsAndTheirTriggersExits) {
  asset("Goal.cs",
        "void OnTriggerEnter() { SceneManager.LoadScene(SceneManager.GetActiveScene().buildIndex + 1); }",
        false);
  asset("Hall.unity", unity_floor("x: 0, y: 0, z: 0") + unity_trigger(20, 40, 2, "Goal", ""));
  asset("Cave.unity", unity_floor("x: 100, y: 0, z: 0"));
  build({"Hall", "Cave"});
  const ImportedWorld world = import(false);
  EXPECT_EQ(next_of(world, "Hall"), "Cave");
  ASSERT_EQ(world.exits.size(), 1U);
  EXPECT_EQ(bounds_of(world.exits[0].shape), (Box{{39, -25, -2}, {41, 25, 2}}));
  EXPECT_FALSE(world.layout.assumed || world.layout.y_down);
}

TEST_F(Unity, AdditiveTriggersAreVolumesOrSwitchers) {
  asset("Zone.cs",
        "enum By { Trigger, Distance } class Zone { By by; void Go() { SceneManager.LoadScene(s, "
        "LoadSceneMode.Additive); } }",
        false);
  asset("Hall.unity", unity_floor("x: 0, y: 0, z: 0"));
  asset("Cave.unity", unity_floor("x: 100, y: 0, z: 0"));
  build({"Main", "Hall", "Cave"});
  const auto with = [&](const std::string& triggers) {
    asset("Main.unity", unity_trigger(20, 0, 140, "Zone", "  scene: Hall\n") + triggers);
    return import(false);
  };
  ImportedWorld world = with(unity_trigger(30, 100, 140, "Zone", "  scene: Cave\n  by: 0\n  range: 90\n"));
  EXPECT_THAT(volumes_of(world, "Cave"), ElementsAre(Box{{30, -25, -2}, {170, 25, 2}}));
  EXPECT_TRUE(scene_called(world, "Main").persistent && scene_called(world, "Cave").neighbours.empty());
  world = with(unity_trigger(30, 100, 140, "Zone", "  scene: Cave\n  by: 1\n  range: 90\n"));
  EXPECT_THAT(volumes_of(world, "Cave"), ElementsAre(Box{{10, -90, -90}, {190, 90, 90}}));
  world = with(unity_trigger(30, 20, 2, "Zone", "  scenesToLoad:\n  - Cave\n") +
               unity_trigger(40, 10, 2, "Zone", "  scenesToUnload:\n  - Cave\n"));
  ASSERT_EQ(world.world.switchers.size(), 1U);
  const Switcher& switcher = world.world.switchers[SwitcherId(0)];
  EXPECT_EQ(bounds_of(switcher.gates[0]).centre().x, 10);
  EXPECT_EQ(bounds_of(switcher.gates[1]).centre().x, 20);
}

TEST_F(Unity, WhatALevelAddsIsASublevelOrPersistent) {
  asset("Start.cs",
        "SceneManager.LoadScene(\"Props\", LoadSceneMode.Additive); SceneManager.LoadScene(\"Hud\", "
        "LoadSceneMode.Additive);",
        false);
  const std::string floor = unity_floor("x: 0, y: 0, z: 0");
  asset("Hall.unity",
        floor + unity_component("MonoBehaviour", 20, 10, "  m_Script: " + unity_ref(1, "Start") + "\n"));
  asset("Props.unity", floor);
  asset("Hud.unity", unity_object(1));
  asset("Cave.unity",
        floor + unity_component("MonoBehaviour", 20, 10, "  m_Script: " + unity_ref(1, "Start") + "\n"));
  build({"Hall", "Cave", "Props", "Hud"});
  const ImportedWorld world = import(false);
  EXPECT_EQ(spaced(names_in(world.world.scenes, level_called(world, "Hall").sublevels)), "Props");
  EXPECT_EQ(level_called(world, "Cave").sublevels, level_called(world, "Hall").sublevels);
  EXPECT_EQ(next_of(world, "Cave"), "");
  EXPECT_TRUE(scene_called(world, "Hud").persistent);
}

TEST_F(Unity, AFieldMayHoldAScenesNumber) {
  asset("Portal.cs", "// Caf\xE9\nSave(\"slot\"); var load = SceneManager.LoadSceneAsync(to);", false);
  asset("Hall.unity",
        unity_floor("x: 0, y: 0, z: 0") + unity_trigger(20, 40, 2, "Portal", "  to: 2\n  level: 1\n"));
  for (const char* name : {"Attic", "Cave"})
    asset(name + std::string(".unity"), unity_floor("x: 0, y: 0, z: 0"));
  build({"Hall", "Attic", "Cave"});
  const ImportedWorld world = import(false);
  ASSERT_EQ(world.exits.size(), 1U);
  EXPECT_EQ(world.world.levels[world.exits[0].to].name, "Cave");
}

TEST_F(Unity, SizesFollowReferencesAndScenesSideBySideShareAWorld) {
  asset("rock.png", lfs_pointer, false);
  asset("own.png", std::string(900, 'x'), false);
  asset("stone.mat", unity_document("Material", 1, "  m_Texture: " + unity_ref(1, "rock") + "\n"));
  const std::string material =
      unity_component("MeshRenderer", 20, 10, "  m_Materials:\n  - " + unity_ref(1, "stone") + "\n");
  asset("West.unity", unity_floor("x: 0, y: 0, z: 0") + material + "  - " + unity_ref(1, "own") + "\n");
  asset("East.unity", unity_floor("x: 100, y: 0, z: 0") + material);
  const ImportedWorld world = import();
  const Scene& west = scene_called(world, "West");
  EXPECT_EQ(west.size.count, std::ssize(scratch.read("Assets/West.unity")) + 900);
  EXPECT_EQ(spaced(names_in(world.world.assets, west.assets)), "Assets/rock.png");
  EXPECT_EQ(only_asset(world).size.count, 5'000'000 + std::ssize(scratch.read("Assets/stone.mat")));
  EXPECT_EQ(west.space, open_world);
  EXPECT_EQ(spaced(names_in(world.world.scenes, west.neighbours)), "East");
  EXPECT_TRUE(world.world.portals.empty());
  expect_warnings(world, {"Git LFS pointers stand for Assets/rock.png"});
}

}  // namespace
}  // namespace levelsim
