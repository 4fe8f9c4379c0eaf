#include <fmt/core.h>

#include "sim/world/sections/readers.h"

namespace levelsim {
namespace {

// The entries get the ids from zero, in their order, so that a name can be used before its entry is read.
template <class Key>
void declare_names(std::span<const Node> entries, NameIndex<Key>& index) {
  for (std::size_t i = 0; i < entries.size(); ++i) index.set(key_as_name(entries[i]), Key(i));
}

template <class Stored>
void read_size_and_memory(const Fields& fields, Stored& stored) {
  fields.read("size", stored.size, as_bytes);
  stored.memory = stored.size;
  fields.read("memory", stored.memory, as_bytes);
}

SpaceId find_or_make_space(const Node& node, WorldNames& names, World& world) {
  const std::string& name = as_name(node);
  if (!names.spaces.find(name)) names.spaces.set(name, world.spaces.add({.name = name}));
  return names.spaces.find(name);
}

Scene read_scene(const Node& entry, WorldNames& names, World& world) {
  const Fields fields(entry, {"bounds", "size", "memory", "objects", "scripts", "colliders", "bodies",
                              "neighbours", "space", "assets", "unload", "sliced", "blocking", "persistent"});
  Scene scene{.name = entry.key};
  if (const Node* space = fields.find("space")) scene.space = find_or_make_space(*space, names, world);
  fields.read("bounds", scene.bounds, as_box);
  read_size_and_memory(fields, scene);
  fields.read("objects", scene.counts.objects, as_count, 0, Counts::max_count);
  fields.read("scripts", scene.counts.scripts, as_count, 0, Counts::max_count);
  fields.read("colliders", scene.counts.colliders, as_count, 0, Counts::max_count);
  fields.read("bodies", scene.counts.bodies, as_count, 0, Counts::max_count);
  scene.assets = resolve_set(names.assets, fields.items("assets"));
  fields.read("unload", scene.unload, as_hysteresis);
  fields.read("sliced", scene.sliced, as_flag);
  fields.read("blocking", scene.blocking, as_flag);
  fields.read("persistent", scene.persistent, as_flag);
  return scene;
}

SceneId find_start(const Node& node, const WorldNames& names, const World& world) {
  const std::string& name = as_name(node);
  const SceneId scene = names.scenes.find(name);
  if (const LevelId level = names.levels.find(name)) {
    const SceneId main = world.levels[level].scene;
    if (scene && world.scenes[scene].level != level) {
      node.fail(fmt::format("'{}' is both a level and a scene outside it; rename one", name));
    }
    return main;
  }
  if (scene) return scene;
  std::vector<std::string_view> known = names.levels.names();
  for (const std::string_view scene_name : names.scenes.names()) known.push_back(scene_name);
  node.fail(fmt::format("unknown scene or level '{}'{}", name, suggestion(name, known)));
}

}  // namespace

void read_scenes(const Fields& root, WorldNames& names, World& world) {
  declare_names(root.entries("assets"), names.assets);
  declare_names(root.entries("scenes"), names.scenes);
  declare_names(root.entries("levels"), names.levels);
  for (const Node& entry : root.entries("assets")) {
    Asset asset{.name = entry.key};
    read_size_and_memory(Fields(entry, {"size", "memory"}), asset);
    world.assets.add(std::move(asset));
  }
  for (const Node& entry : root.entries("levels")) {
    names.spaces.set(entry.key, world.spaces.add({entry.key, names.levels.find(entry.key)}));
  }
  const Node& scenes = root.require("scenes");
  if (as_entries(scenes).empty()) scenes.fail("a world needs at least one scene");
  for (const Node& entry : as_entries(scenes)) world.scenes.add(read_scene(entry, names, world));
}

void read_objects(const Fields& root, const WorldNames& names, World& world) {
  for (const Node& entry : root.entries("objects")) {
    world.objects.add({key_as_name(entry), resolve(names.scenes, Fields(entry, {"scene"}).require("scene"))});
  }
}

void read_start(const Fields& root, const WorldNames& names, World& world) {
  const Node& node = root.require("start");
  world.start = find_start(node, names, world);
  const LevelId level = world.level_around(world.start);
  if (level && world.levels[level].scene != world.start) {
    node.fail(fmt::format("the scene '{}' lies in the level '{}'; start in that level", node.text,
                          world.levels[level].name));
  }
  if (!level && !world.scenes[world.start].bounds) {
    node.fail(fmt::format("the scene '{}' needs bounds for players to stand in", node.text));
  }
}

}  // namespace levelsim
