#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "levelsim/world.h"
#include "sim/base/text.h"

namespace levelsim {

// Finds one kind of thing of a world by its name.
template <class Key>
class NameIndex {
 public:
  // `noun` is what messages call such a thing, and must outlive the index.
  explicit NameIndex(std::string_view noun) : noun_(noun) {}
  template <class Thing>
  NameIndex(const Table<Key, Thing>& things, std::string_view noun) : noun_(noun) {
    for (const Key id : things.ids()) ids_.emplace(things[id].name, id);
  }

  void set(const std::string& name, Key id) { ids_[name] = id; }

  // No id if the name is unknown.
  Key find(std::string_view name) const {
    const auto found = ids_.find(name);
    return found == ids_.end() ? Key() : found->second;
  }

  std::string_view noun() const { return noun_; }
  // The names, in order of id.
  std::vector<std::string_view> names() const {
    std::vector<std::string_view> all;
    all.reserve(ids_.size());
    for (const auto& entry : ids_) all.emplace_back(entry.first);
    std::ranges::sort(all, {}, [this](std::string_view name) { return find(name).index(); });
    return all;
  }
  // "unknown scene 'caev'; did you mean 'cave'?"
  std::string unknown(std::string_view name) const {
    return "unknown " + std::string(noun_) + " '" + std::string(name) + "'" + suggestion(name, names());
  }

 private:
  std::string_view noun_;
  std::map<std::string, Key, std::less<>> ids_;
};

struct WorldNames {
  explicit WorldNames(const World& world)
      : spaces(world.spaces, "space"),
        assets(world.assets, "asset"),
        scenes(world.scenes, "scene"),
        volumes(world.volumes, "volume"),
        levels(world.levels, "level"),
        objects(world.objects, "object") {}

  NameIndex<SpaceId> spaces;
  NameIndex<AssetId> assets;
  NameIndex<SceneId> scenes;
  NameIndex<VolumeId> volumes;
  NameIndex<LevelId> levels;
  NameIndex<ObjectId> objects;
};

}  // namespace levelsim
