#include "sim/import/godot/tree.h"

#include "sim/import/shared/names.h"

namespace levelsim::godot {
namespace {

// Actors, props and menus have a body, a sprite or a control at their root.
bool has_plain_root(const SceneTree& tree) {
  constexpr auto plain = std::to_array<std::string_view>(
      {"", "Node", "Node2D", "Node3D", "Spatial", "YSort", "TileMap", "TileMapLayer", "GridMap",
       "WorldEnvironment", "Navigation", "Navigation2D", "NavigationRegion2D", "NavigationRegion3D", "Room"});
  return std::ranges::count(plain, tree.root().type) != 0 && !tree.file.starts_with("addons/");
}

bool is_named_as_a_level(const std::string& file) {
  constexpr auto words =
      std::to_array<std::string_view>({"level", "room", "stage", "world", "map", "zone", "chunk", "dungeon"});
  const std::string path = "/" + in_lower_case(file), stem = stem_of(path);
  return std::ranges::any_of(words, [&](std::string_view word) {
    // "level_2" and "boss_room", but not "level_door" or "tilemap".
    const bool numbered =
        stem.starts_with(word) && stem.find_first_not_of("0123456789_- ", word.size()) == stem.npos;
    return numbered || stem.ends_with("_" + std::string(word)) ||
           folder_of(path).ends_with("/" + std::string(word) + "s/");
  });
}

class LevelPicker {
 public:
  LevelPicker(std::span<const SceneTree* const> trees, FileGraph& graph) {
    for (const SceneTree* tree : trees) {
      if (has_plain_root(*tree)) candidates_.emplace(tree->file, tree);
    }
    for (const auto& [file, tree] : candidates_) {
      for (const FileReferences::Mention& mention : graph.references_of(file).mentions) {
        if (mention.file != file && candidates_.contains(mention.file) && tree->counts.objects > 1) {
          linked_.insert({file, mention.file});
        }
      }
    }
  }

  std::set<std::string> pick(const std::string& main_scene, bool flat, double least_size) {
    std::erase_if(candidates_, [&](const auto& candidate) {
      const SceneTree& tree = *candidate.second;
      const std::optional<Box> box = (flat ? tree.flat : tree.solid).box();
      const Point size = box ? box->max - box->min : Point{};
      const bool has_room = tree.has_ground && std::max({size.x, size.y, size.z}) >= least_size;
      const bool is_declared =
          (box && tree.file == main_scene) || (tree.counts.objects > 1 && is_named_as_a_level(tree.file));
      return !tree.has_tiles && !has_room && !is_declared && !linked_.contains(tree.file);
    });
    std::set<std::string> levels;
    for (const auto& [file, tree] : candidates_) levels.insert(file);
    for (const auto& [file, tree] : candidates_) {
      for (const auto& [inner, uses] : tree->instances) {
        if (candidates_.contains(inner)) levels.erase(lesser_of(*tree, *candidates_.at(inner), uses));
      }
    }
    return levels;
  }

 private:
  // Of two places of which one holds the other, either the outer only adds a player and a HUD, or the inner
  // is a piece or a template. Empty if both are levels.
  std::string lesser_of(const SceneTree& outer, const SceneTree& inner, int uses) const {
    if (outer.root().instance == &inner)
      return inner.has_tiles || linked_.contains(inner.file) ? "" : inner.file;
    if (linked_.contains(inner.file)) return linked_.contains(outer.file) ? "" : outer.file;
    if (linked_.contains(outer.file) || (is_named_as_a_level(outer.file) && !is_named_as_a_level(inner.file)))
      return inner.file;
    return uses == 1 && inner.counts.objects * 2 > outer.counts.objects ? outer.file : inner.file;
  }

  std::map<std::string, const SceneTree*> candidates_;
  std::set<std::string> linked_;  // that name another candidate, or are named by one
};

}  // namespace

std::set<std::string> pick_levels(std::span<const SceneTree* const> trees, const std::string& main_scene,
                                  bool flat, double least_size, FileGraph& graph) {
  std::set<std::string> levels = LevelPicker(trees, graph).pick(main_scene, flat, least_size);
  if (!levels.empty()) return levels;
  for (const SceneTree* tree : trees) levels.insert(tree->file);
  return levels.contains(main_scene) ? std::set{main_scene} : levels;
}

}  // namespace levelsim::godot
