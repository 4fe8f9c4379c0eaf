#pragma once

#include <span>
#include <unordered_map>

#include "levelsim/world.h"

namespace levelsim::logs {

// Finds one kind of thing of the world by its name.
template <class Key>
class ByName {
 public:
  template <class Thing>
  ByName(const Table<Key, Thing>& things, std::string_view noun) : noun_(noun) {
    for (const Key id : things.ids()) ids_.emplace(names_.emplace_back(things[id].name), id);
  }

  Key find(std::string_view name) const {
    const auto found = ids_.find(name);
    return found == ids_.end() ? Key() : found->second;
  }
  std::string_view noun() const { return noun_; }
  std::span<const std::string_view> names() const { return names_; }

 private:
  std::string_view noun_;
  std::vector<std::string_view> names_;
  std::unordered_map<std::string_view, Key> ids_;
};

// The world must outlive it.
struct WorldIndex {
  explicit WorldIndex(const World& world)
      : scenes(world.scenes, "scene"),
        spaces(world.spaces, "space"),
        volumes(world.volumes, "volume"),
        levels(world.levels, "level"),
        objects(world.objects, "object") {}

  ByName<SceneId> scenes;
  ByName<SpaceId> spaces;
  ByName<VolumeId> volumes;
  ByName<LevelId> levels;
  ByName<ObjectId> objects;
};

}  // namespace levelsim::logs
