#include "sim/import/godot/tree.h"

#include "sim/import/shared/names.h"

namespace levelsim::godot {
namespace {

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

// A card or puzzle game builds its levels of controls, as other games build only their menus.
bool is_a_level_of_controls(const SceneTree& tree) {
  const std::vector<std::string> words = words_of(stem_of(tree.file));
  return tree.root().geometry.kind == NodeKind::control && !tree.file.starts_with("addons/") &&
         words.size() == 2 && (words[0] == "level" || words[0] == "stage") &&
         words[1].find_first_not_of("0123456789") == std::string::npos;
}

class PlacePicker {
 public:
  PlacePicker(std::span<const SceneTree* const> trees, FileGraph& graph) {
    for (const SceneTree* tree : trees) {
      if (has_plain_root(*tree) || is_a_level_of_controls(*tree)) candidates_.emplace(tree->file, tree);
    }
    for (const auto& [file, tree] : candidates_) {
      for (const FileReferences::Mention& mention : graph.references_of(file).mentions) {
        if (mention.file == file || mention.is_listed || tree->counts.objects <= 1) continue;
        if (candidates_.contains(mention.file)) linked_.insert({file, mention.file});
        named_.insert(mention.file);
      }
    }
  }

  std::set<std::string> pick(const std::string& main_scene, std::array<double, 2> least_sizes) {
    std::erase_if(candidates_, [&](const auto& candidate) {
      const SceneTree& tree = *candidate.second;
      const std::optional<Box> box = tree.extent().box();
      const Point size = box ? box->max - box->min : Point{};
      const bool has_room =
          tree.has_ground && std::max({size.x, size.y, size.z}) >= least_sizes[tree.is_flat() ? 1 : 0];
      const bool is_declared =
          (box && tree.file == main_scene) || (tree.counts.objects > 1 && is_named_as_a_level(tree.file));
      return !tree.has_tiles && !has_room && !is_declared && !linked_.contains(tree.file);
    });
    drop_menus_and_managers();
    std::set<std::string> places;
    for (const auto& [file, tree] : candidates_) places.insert(file);
    for (const auto& [file, tree] : candidates_) {
      for (const auto& [inner, uses] : tree->instances) {
        if (candidates_.contains(inner)) places.erase(lesser_of(*tree, *candidates_.at(inner), uses));
      }
    }
    return places;
  }

 private:
  // Where a game's places have ground, a scene with none that only names them is a menu or a manager.
  void drop_menus_and_managers() {
    const auto is_grounded = [](const auto& candidate) {
      const SceneTree& tree = *candidate.second;
      const bool is_screen = names_a_screen(stem_of(tree.file)) && tree.players == 0;
      return (tree.has_tiles || tree.has_ground || is_a_level_of_controls(tree)) && !is_screen;
    };
    if (std::ranges::none_of(candidates_, is_grounded)) return;
    std::erase_if(candidates_, [&](const auto& candidate) {
      const std::string& file = candidate.first;
      const bool is_a_goal =
          (named_.contains(file) && candidate.second->extent().box()) || is_named_as_a_level(file);
      return !is_grounded(candidate) && (!is_a_goal || names_a_screen(stem_of(file)));
    });
  }

  // Of two places of which one holds the other, either the outer only adds a player and a HUD, or the inner
  // is a piece or a template. Empty if both are played.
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
  std::set<std::string> named_;
};

}  // namespace

bool has_plain_root(const SceneTree& tree) {
  constexpr auto plain = std::to_array<std::string_view>(
      {"", "Node", "Node2D", "Node3D", "Spatial", "YSort", "TileMap", "TileMapLayer", "GridMap",
       "WorldEnvironment", "Navigation", "Navigation2D", "NavigationRegion2D", "NavigationRegion3D", "Room"});
  return std::ranges::count(plain, tree.root().type) != 0 && !tree.file.starts_with("addons/");
}

std::set<std::string> pick_places(std::span<const SceneTree* const> trees, const std::string& main_scene,
                                  std::array<double, 2> least_sizes, FileGraph& graph) {
  std::set<std::string> places = PlacePicker(trees, graph).pick(main_scene, least_sizes);
  if (!places.empty()) return places;
  for (const SceneTree* tree : trees) places.insert(tree->file);
  return places.contains(main_scene) ? std::set{main_scene} : places;
}

}  // namespace levelsim::godot
