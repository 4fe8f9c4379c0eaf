#include <set>

#include "c/mappers.h"
#include "c/world_fields.h"

namespace levelsim::c {
namespace {

std::string place_in(const char* table, std::size_t index) {
  return std::string(table).append("[").append(std::to_string(index)).append("]: ");
}

template <class Value>
bool has_repeats(const std::vector<Value>& values) {
  return std::set<Value>(values.begin(), values.end()).size() != values.size();
}

const char* contradiction_in(const World& world, SceneId id) {
  const Scene& scene = world.scenes[id];
  if (has_repeats(scene.assets)) return "it lists an asset twice";
  if (!scene.level) return nullptr;
  if (scene.persistent) return "it is persistent, so no level can stream it";
  return scene.space == world.levels[scene.level].space ? nullptr : "it must lie in its level's space";
}

const char* contradiction_in(const World& world, LevelId id) {
  const Level& level = world.levels[id];
  if (world.spaces[level.space].level != id) return "the `level` of its space must be this level";
  const auto is_sublevel = [&](SceneId scene) {
    const LevelId first = world.scenes[scene].level;
    return first == id || (first && world.levels[first].streams(scene) && world.levels[first].scene != scene);
  };
  if (world.scenes[level.scene].level == id && std::ranges::all_of(level.sublevels, is_sublevel))
    return nullptr;
  return "the `level` of its main scene must be this level, and that of each sublevel one that lists it";
}

const char* contradiction_in(const World& world, SpaceId id) {
  const LevelId level = world.spaces[id].level;
  if (level && id == open_world) return "the open world belongs to no level";
  return level && world.levels[level].space != id ? "the `space` of its level must be this space" : nullptr;
}

template <class Key, class Value>
Problem contradiction_among(const World& world, const char* name, const Table<Key, Value>& table) {
  for (const Key id : table.ids()) {
    if (const char* cause = contradiction_in(world, id)) return place_in(name, id.index()) + cause;
  }
  return {};
}

// Saves know scenes and objects by name.
template <class Key, class Value>
Problem unfit_name_among(const char* name, const Table<Key, Value>& table) {
  std::set<std::string_view> taken{""};
  for (const Key id : table.ids()) {
    if (!taken.insert(table[id].name).second)
      return place_in(name, id.index()) + "it needs a name of its own";
  }
  return {};
}

}  // namespace

Problem find_contradiction(const World& world) {
  for (const Problem& problem :
       {contradiction_among(world, "spaces", world.spaces),
        contradiction_among(world, "levels", world.levels),
        contradiction_among(world, "scenes", world.scenes), unfit_name_among("scenes", world.scenes),
        unfit_name_among("objects", world.objects)}) {
    if (problem) return problem;
  }
  for (std::size_t index = 0; index < world.portals.size(); ++index) {
    for (const Portal::End& end : world.portals[index].ends) {
      const std::optional<Box>& bounds = world.scenes[end.scene].bounds;
      if (!bounds || bounds->nearest_to(end.at) != end.at)
        return place_in("portals", index) + "each end must lie within its scene's bounds";
    }
  }
  const LevelId level = world.level_around(world.start);
  if (level && world.levels[level].scene != world.start)
    return "start: in a level, it must be the main scene";
  return {};
}

levelsim_world to_c(const World& world, Storage& storage) {
  levelsim_world flat{.version = LEVELSIM_C_VERSION};
  ToC mapper(storage);
  map_world(mapper, world, flat, flat.version);
  return flat;
}

levelsim_scene to_c(const Scene& scene, Storage& storage) {
  return flattened<levelsim_scene>(scene, storage);
}

levelsim_volume to_c(const Volume& volume, Storage& storage) {
  return flattened<levelsim_volume>(volume, storage);
}

Problem from_c(const levelsim_world& description, World& world) {
  world = {};
  FromC mapper(&world, nullptr);
  std::uint32_t version = 0;
  mapper.whole("version", version, description.version, {1, LEVELSIM_C_VERSION});
  if (!mapper.problem) map_world(mapper, world, description, version);
  return mapper.problem ? mapper.problem : find_contradiction(world);
}

}  // namespace levelsim::c
