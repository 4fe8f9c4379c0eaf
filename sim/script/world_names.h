#pragma once

#include <map>
#include <vector>

#include "levelsim/world.h"
#include "sim/model/platform.h"
#include "sim/script/value.h"

namespace levelsim::script {

// Finds one kind of thing by the name that a script gives.
template <class Key>
class NameIndex {
 public:
  // The things must outlive the index.
  template <class Thing>
  NameIndex(const Table<Key, Thing>& things, std::string_view noun) : noun_(noun) {
    for (const Key key : things.ids()) {
      names_.emplace_back(things[key].name);
      keys_.emplace(things[key].name, key);
    }
  }

  // Throws BadValue.
  Key operator()(const Value& name) const {
    const auto found = keys_.find(name.text());
    if (found == keys_.end()) fail_unknown(noun_, name.text(), names_);
    return found->second;
  }

 private:
  std::string_view noun_;
  std::vector<std::string_view> names_;
  std::map<std::string_view, Key> keys_;
};

// Made once for all runs.
struct WorldNames {
  explicit WorldNames(const World& world)
      : scene(world.scenes, "scene"),
        level(world.levels, "level"),
        volume(world.volumes, "volume"),
        object(world.objects, "object") {}

  NameIndex<SceneId> scene;
  NameIndex<LevelId> level;
  NameIndex<VolumeId> volume;
  NameIndex<ObjectId> object;
  // Of remote players, read on first use. By the script that names one, since a path is relative, and the
  // name.
  mutable std::map<std::pair<std::string, std::string>, Platform> platforms;
};

}  // namespace levelsim::script
