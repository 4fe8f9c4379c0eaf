#pragma once

#include "sim/import/scenes/scene_map.h"

namespace levelsim {

// Scenes that are in the game together, in one set of coordinates. Groups replace one another.
struct SceneGroup {
  std::size_t main = 0;      // the scene that loads the others, if one does; else the entrance
  std::size_t entrance = 0;  // the room in which players arrive
  bool has_host = false;     // `main` is not itself streamed
  std::vector<std::size_t> sublevels, streamed;
  std::vector<std::size_t> next;  // groups
};

struct SceneGroups {
  static constexpr std::size_t none = SIZE_MAX;

  std::vector<SceneGroup> groups;
  std::vector<std::size_t> group_of;  // by scene
  std::vector<bool> is_room;          // by scene: players stand in it
  std::set<std::size_t> persistent;
  std::optional<std::size_t> first_room;  // that the game's first scene is, or leads to
};

// With `all`, each scene that is neither in a group nor persistent gets a group of its own.
SceneGroups group_scenes(const EngineProject& project, const SceneMap& map, bool all);

}  // namespace levelsim
