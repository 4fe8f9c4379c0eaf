#pragma once

#include "sim/import/import.h"
#include "sim/world/world_file.h"
#include "tests/support/input_errors.h"
#include "tests/support/scratch.h"

namespace levelsim {

inline const std::string lfs_pointer =
    "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 5000000\n";

// Every world that a test imports must also read back.
inline ImportedWorld imported_at(const std::string& path, bool all = false) {
  ImportedWorld world = import_project({path, all});
  EXPECT_EQ(error_of([&] { parse_world(imported_yaml(world), "w.yaml"); }), "(accepted)");
  return world;
}

inline const Scene& scene_at(const ImportedWorld& imported, std::size_t index) {
  if (index >= imported.world.scenes.size()) throw std::out_of_range("there is no such scene");
  return imported.world.scenes[SceneId(index)];
}

inline const Scene& scene_called(const ImportedWorld& imported, const std::string& name) {
  return scene_at(imported, NameIndex(imported.world.scenes, "scene").find(name).index());
}

inline const Asset& only_asset(const ImportedWorld& imported) {
  if (imported.world.assets.size() != 1) throw std::out_of_range("there is not exactly one asset");
  return imported.world.assets[AssetId(0)];
}

template <class Key, class Thing>
std::vector<std::string> names_in(const Table<Key, Thing>& things, const std::vector<Key>& ids) {
  std::vector<std::string> names;
  names.reserve(ids.size());
  for (const Key id : ids) names.push_back(things[id].name);
  return names;
}

inline std::vector<std::string> neighbours_of(const ImportedWorld& imported, std::size_t index) {
  return names_in(imported.world.scenes, scene_at(imported, index).neighbours);
}

inline std::vector<std::string> assets_of(const ImportedWorld& imported, std::size_t index) {
  return names_in(imported.world.assets, scene_at(imported, index).assets);
}

inline std::string space_of(const ImportedWorld& imported, std::size_t index) {
  return imported.world.spaces[scene_at(imported, index).space].name;
}

inline std::string start_of(const ImportedWorld& imported) {
  return imported.world.scenes[imported.world.start].name;
}

inline std::string spaced(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : " ") + word;
  return text;
}

inline std::string scene_names(const ImportedWorld& world) {
  std::vector<std::string> names;
  names.reserve(world.world.scenes.size());
  for (const Scene& scene : world.world.scenes) names.push_back(scene.name);
  return spaced(names);
}

inline const Level& level_called(const ImportedWorld& imported, const std::string& name) {
  const LevelId level = NameIndex(imported.world.levels, "level").find(name);
  if (!level) throw std::out_of_range("there is no level " + name);
  return imported.world.levels[level];
}

inline std::string next_of(const ImportedWorld& imported, const std::string& level) {
  return spaced(names_in(imported.world.levels, level_called(imported, level).next));
}

// The box around each volume of a scene.
inline std::vector<Box> volumes_of(const ImportedWorld& imported, const std::string& scene) {
  std::vector<Box> boxes;
  for (const Volume& volume : imported.world.volumes) {
    if (imported.world.scenes[volume.scenes.front()].name == scene) boxes.push_back(bounds_of(volume.shape));
  }
  return boxes;
}

inline void expect_warnings(const ImportedWorld& world, std::initializer_list<std::string> parts) {
  EXPECT_EQ(world.warnings.size(), parts.size()) << spaced(world.warnings);
  for (const std::string& part : parts) EXPECT_THAT(spaced(world.warnings), HasSubstr(part));
}

// A level of 100 by 50 pixels, whose id is its name. Of two equal members, the later counts.
inline std::string ldtk_level(const std::string& name, int x, int y, const std::string& more = "") {
  return R"({"identifier": ")" + name + R"(", "iid": ")" + name + R"(", "worldX": )" + std::to_string(x) +
         R"(, "worldY": )" + std::to_string(y) + R"(, "pxWid": 100, "pxHei": 50, "layerInstances": [])" +
         (more.empty() ? "" : ", ") + more + "}";
}

inline std::string ldtk_levels(const std::string& layout, std::initializer_list<std::string> levels) {
  std::string list;
  for (const std::string& level : levels) list += (list.empty() ? "" : ",\n") + level;
  return R"("worldLayout": ")" + layout + R"(", "levels": [)" + list + "]";
}

inline std::string ldtk_project(const std::string& members) {
  return R"({"jsonVersion": "1.5.3", )" + members + "}";
}

inline ImportedWorld imported_from(const std::string& members, const Scratch& scratch = {}) {
  return import_project({scratch.write("game.ldtk", ldtk_project(members))});
}

}  // namespace levelsim
