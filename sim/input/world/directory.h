#pragma once

#include <algorithm>
#include <map>

#include "levelsim/world.h"
#include "sim/input/fields.h"
#include "sim/model/text.h"

namespace levelsim {

// The names of one kind of thing. They are views into the document.
template <class Key>
class NameIndex {
 public:
  // The entries of a map get the ids from zero, in their order.
  NameIndex(std::string_view kind, std::span<const Node> entries) : kind_(kind) {
    for (const Node& entry : entries) ids_.emplace(key_as_name(entry), Key(ids_.size()));
  }

  void set(std::string_view name, Key id) { ids_[name] = id; }

  Key find(std::string_view name) const {
    const auto found = ids_.find(name);
    return found == ids_.end() ? Key() : found->second;
  }

  // What the node names. Throws InputError.
  Key resolve(const Node& node) const {
    if (const Key id = find(as_name(node))) return id;
    node.fail("unknown " + std::string(kind_) + " '" + node.text + "'" + suggestion(node.text, names()));
  }

  // In order of id, each once.
  std::vector<Key> resolve_set(std::span<const Node> nodes) const {
    std::vector<Key> ids;
    ids.reserve(nodes.size());
    for (const Node& node : nodes) ids.push_back(resolve(node));
    sort_unique(ids);
    return ids;
  }

  std::vector<std::string_view> names() const {
    std::vector<std::string_view> all;
    all.reserve(ids_.size());
    for (const auto& entry : ids_) all.push_back(entry.first);
    return all;
  }

  static void sort_unique(std::vector<Key>& ids) {
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  }

 private:
  std::string_view kind_;
  std::map<std::string_view, Key> ids_;
};

// Every name that a world file declares, known before any of them is used.
struct Directory {
  explicit Directory(const Fields& root)
      : assets("asset", root.entries("assets")),
        scenes("scene", root.entries("scenes")),
        levels("level", root.entries("levels")) {}

  NameIndex<AssetId> assets;
  NameIndex<SceneId> scenes;
  NameIndex<LevelId> levels;
  NameIndex<SpaceId> spaces{"space", {}};  // filled as the scenes are read
};

}  // namespace levelsim
