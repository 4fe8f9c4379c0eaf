#include "sim/import/import.h"

#include "sim/world/world_file.h"

namespace levelsim {

void ImportedWorld::use_engine(std::string_view preset) { use_engine_defaults(preset, world); }

SceneId ImportedWorld::add_scene(Scene scene, SceneNotes notes) {
  scene_notes.add(std::move(notes));
  return world.scenes.add(std::move(scene));
}

AssetId ImportedWorld::add_asset(Asset asset, std::vector<std::string> files) {
  asset_files.add(std::move(files));
  return world.assets.add(std::move(asset));
}

SpaceId ImportedWorld::space_named(const std::string& name) {
  if (name.empty()) return open_world;
  if (!spaces_.find(name)) spaces_.set(name, world.spaces.add({.name = name}));
  return spaces_.find(name);
}

LevelId ImportedWorld::add_level(SceneId main_scene) {
  Scene& scene = world.scenes[main_scene];
  // A level's name is its space's too, and "open" is the open world's.
  const std::string name = scene.name == "open" ? "open level" : scene.name;
  scene.space = space_named(name);
  scene.level = world.levels.add({.name = name, .space = scene.space, .scene = main_scene});
  world.spaces[scene.space].level = scene.level;
  return scene.level;
}

void ImportedWorld::add_sublevel(LevelId level, SceneId scene) {
  world.levels[level].sublevels.push_back(scene);
  // A sublevel that levels share lies in the space of the first.
  if (world.scenes[scene].level) return;
  world.scenes[scene].level = level;
  world.scenes[scene].space = world.levels[level].space;
}

}  // namespace levelsim
