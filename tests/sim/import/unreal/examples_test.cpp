// The packages that the repository holds: the manual's project, and the fuzzer's seeds.

#include <fstream>
#include <map>
#include <sstream>

#include "tests/sim/import/projects.h"
#include "tests/sim/import/unreal/package_writer.h"

namespace levelsim::unreal_files {
namespace {

using Files = std::map<std::string, std::string>;

std::string room(const Box& floor, int props, const std::string& mesh) {
  MapWriter map(ue_5_4);
  map.block(floor);
  for (int prop = 0; prop < props; ++prop) {
    const Point place{floor.min.x + 200 + 100 * prop, floor.centre().y, 0};
    map.actor("StaticMeshActor", {place}, {},
              {map.object("StaticMesh", map.import_asset("StaticMesh", mesh))});
  }
  return map.finish();
}

// A menu opens the harbour. The warehouse's volume ends at its walls, so it is asked for too late.
Files harbour_project() {
  MapWriter menu(ue_5_4), lighting(ue_5_4), harbour(ue_5_4);
  menu.block({{-500, -500, -20}, {500, 500, 0}});
  menu.call("OpenLevel", "Harbour");
  lighting.actor("DirectionalLight", {{0, 0, 900}});
  harbour.block({{0, 0, -20}, {6000, 2000, 0}});
  harbour.actor("PlayerStart", {{3000, 1000, 92}});
  harbour.sublevel("/Game/Maps/Lighting", {}, "LevelStreamingAlwaysLoaded");
  const int market =
      harbour.volume("MarketVolume", {{-1000, 1000, 200}}, {{{-2500, -2500, -300}, {2500, 2500, 300}}});
  harbour.sublevel("/Game/Maps/Market", {harbour.objects("EditorStreamingVolumes", {market})});
  const int warehouse =
      harbour.volume("WarehouseVolume", {{7000, 1000, 200}}, {{{-1010, -1010, -300}, {1010, 1010, 300}}});
  harbour.sublevel("/Game/Maps/Warehouse", {harbour.objects("EditorStreamingVolumes", {warehouse})});
  return {{"Harbour.uproject", "{\"FileVersion\": 3, \"EngineAssociation\": \"5.4\"}\n"},
          {"Config/DefaultEngine.ini",
           "[/Script/EngineSettings.GameMapsSettings]\nGameDefaultMap=/Game/Maps/Menu.Menu\n\n"
           "[/Script/Engine.StreamingSettings]\ns.LevelStreamingActorsUpdateTimeLimit=2.0\n"},
          {"Content/Maps/Menu.umap", menu.finish()},
          {"Content/Maps/Harbour.umap", harbour.finish()},
          {"Content/Maps/Lighting.umap", lighting.finish()},
          {"Content/Maps/Market.umap", room({{-2000, 0, -20}, {0, 2000, 0}}, 4, "/Game/Props/Crate")},
          {"Content/Maps/Warehouse.umap", room({{6000, 0, -20}, {8000, 2000, 0}}, 12, "/Game/Props/Crate")},
          {"Content/Props/Crate.uasset", mesh_package(ue_5_4, {{-40, -40, 0}, {40, 40, 80}}, 2000)}};
}

// A map with something of all that is read. The fuzz target gives it the harbour's maps as sublevels.
std::string map_with_everything(Layout layout) {
  MapWriter map(layout);
  const int block = map.block({{0, 0, -20}, {900, 900, 0}});
  map.actor("PlayerStart", {{1, 2, 3}, {4, 5, 6}}, {map.word("Exit", "Menu")},
            {map.object("AttachParent", block + 1)});
  map.actor("LevelInstance", {{500, 0, 0}}, {map.soft_path("WorldAsset", "/Game/Maps/Warehouse")});
  const int volume = map.volume("V", {{}, {0, 30, 0}}, {{{-3000, -3000, -90}, {3000, 3000, 400}}},
                                {map.choice("StreamingUsage", "SVB_LoadingAndVisibility")});
  map.sublevel(
      "/Game/Maps/Market",
      {map.objects("EditorStreamingVolumes", {volume}), map.real("MinTimeBetweenVolumeUnloadRequests", 3),
       map.fields("LevelTransform", {map.quaternion("Rotation", {0, 0, 1}, 0)})});
  map.sublevel("/Game/Maps/Warehouse");
  map.call("OpenLevel", "Menu");
  map.make_tile({10, 20}, {{0, 0, 0}, {9, 9, 9}}, 500);
  if (layout.ue5 > 0) {
    const int hash = map.add("WorldPartitionRuntimeSpatialHash", "Hash", 0),
              partition = map.add("WorldPartition", "Partition", 0);
    map.fill(hash, {map.structs("Grids", {{map.whole("CellSize", 800), map.real("LoadingRange", 900)}})});
    map.fill(partition, {map.object("RuntimeHash", hash)});
  }
  return map.finish();
}

void expect_up_to_date(const std::filesystem::path& folder, const Files& files) {
  for (const auto& [name, bytes] : files) {
    const std::filesystem::path path = LEVELSIM_ROOT / folder / name;
    if (std::getenv("LEVELSIM_REGENERATE") != nullptr) {
      std::filesystem::create_directories(path.parent_path());
      std::ofstream(path, std::ios::binary) << bytes;
    }
    std::ostringstream stored;
    stored << std::ifstream(path, std::ios::binary).rdbuf();
    EXPECT_TRUE(stored.str() == bytes) << path << " is stale; run this test with LEVELSIM_REGENERATE=1";
  }
}

TEST(UnrealExamples, AreUpToDate) {
  expect_up_to_date("scenarios/tutorial/Harbour", harbour_project());
  expect_up_to_date("tests/fuzz/seeds/packages",
                    {{"4.10.umap", map_with_everything(ue_4_10)},
                     {"4.27.umap", map_with_everything(ue_4_27)},
                     {"5.1.umap", map_with_everything(ue_5_1)},
                     {"5.7.umap", map_with_everything(ue_5_7)},
                     {"mesh.uasset", mesh_package(ue_5_4, {{0, 0, 0}, {1, 1, 1}}, 8)}});
}

}  // namespace
}  // namespace levelsim::unreal_files
