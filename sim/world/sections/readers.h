#pragma once

// The readers of a world file's sections. All throw InputError.

#include <algorithm>

#include "sim/model/name_index.h"
#include "sim/world/fields.h"
#include "sim/world/world_file.h"

namespace levelsim {

// The id that the node names.
template <class Key>
Key resolve(const NameIndex<Key>& index, const Node& node) {
  if (const Key id = index.find(as_name(node))) return id;
  node.fail(index.unknown(node.text));
}

template <class Key>
void sort_unique(std::vector<Key>& ids) {
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

// In order of id, each once.
template <class Key>
std::vector<Key> resolve_set(const NameIndex<Key>& index, std::span<const Node> nodes) {
  std::vector<Key> ids;
  ids.reserve(nodes.size());
  for (const Node& node : nodes) ids.push_back(resolve(index, node));
  sort_unique(ids);
  return ids;
}

// [x, y] or [x, y, z].
Point as_point(const Node& node);
// {min, max}, flat if its corners have two coordinates.
Box as_box(const Node& node);
// The map's one `box`, `sphere`, `convex` or `polygon`.
Shape read_shape(const Fields& fields);
Hysteresis as_hysteresis(const Node& node);

// The sections, in the order in which they must be read.

// Assets, spaces and scenes. It enters their names, and those of the levels.
void read_scenes(const Fields& root, WorldNames& names, World& world);
// Moves each level's scenes into its space.
void read_levels(const Fields& root, const WorldNames& names, WorldFile& file);
// Neighbours and portals.
void read_connections(const Fields& root, const WorldNames& names, World& world);
// Volumes and switchers.
void read_triggers(const Fields& root, const WorldNames& names, World& world);
void read_objects(const Fields& root, const WorldNames& names, World& world);
void read_start(const Fields& root, const WorldNames& names, World& world);
void read_participants(const Fields& root, const WorldNames& names, WorldFile& file);
// `engine`, then `streaming` over the engine's defaults.
void read_engine_and_streaming(const Fields& root, World& world);
// `flow`, `placement`, `saves`, `guards`, `players`, `checks`, `network` and `layout`.
void read_settings(const Fields& root, WorldFile& file);

}  // namespace levelsim
