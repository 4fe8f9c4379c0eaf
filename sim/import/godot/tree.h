#pragma once

#include <span>

#include "sim/import/godot/geometry.h"
#include "sim/import/scenes/triggers.h"
#include "sim/import/shared/nesting.h"

namespace levelsim::godot {

struct SceneTree;

// What a node's script does about scenes.
struct NodeScript {
  Loading loading = Loading::unknown;
  std::vector<FileReferences::Mention> mentions;
};

struct TreeNode {
  std::string type;  // empty for a model
  const NodeScript* script = nullptr;
  bool is_placeless = false;  // under a canvas layer or a backdrop, so it says nothing of where the level is
  bool is_in_actor = false;   // a moving body or below one, so it is no ground
  bool is_area_shape = false;
  NodeGeometry geometry;
  Affine to_root;                       // without the root's own transform
  bool is_fixed = false;                // it does not move with the root, so `to_root` leads to the world
  const SceneTree* instance = nullptr;  // the scene whose root it is
  bool is_opaque = false;               // an instance whose nodes are unknown
  bool is_placeholder = false;          // for an instance that a script loads later
  std::map<std::string, std::vector<std::string>> scene_fields;  // the scenes that each property names
  std::vector<FileReferences::Mention> calls;  // those that the handlers of its signals name
};

// The room that a scene's 2D or 3D nodes take.
struct TreeExtent {
  Extent moving;  // without the root's own transform
  Extent fixed;

  std::optional<Box> box() const;
};

// A scene with its instances counted in. It holds only the nodes that its own file names, and finds the rest
// through those, so its size does not grow with the expansion.
struct SceneTree {
  std::string file;
  std::map<std::string, TreeNode, std::less<>> nodes;  // by path; the root's is empty
  Counts counts;
  TreeExtent flat, solid;
  bool has_tiles = false, has_ground = false;
  int players = 0;
  std::map<std::string, int> instances;  // how often its own file instances each other scene
  // The paths of the nodes that name scenes and of the shapes of Areas, inside instances too.
  std::set<std::string> scene_namers, area_shapes;

  const TreeNode& root() const { return nodes.at(""); }
  // A 3D scene's 2D nodes are a HUD, and a 2D scene's 3D nodes are a picture.
  bool is_flat() const;
  const TreeExtent& extent() const { return is_flat() ? flat : solid; }
};

// The node as it is so far, with `to_root` for this tree. Nothing if the tree has no such node.
std::optional<TreeNode> find_node(const SceneTree& tree, std::string_view path);
bool inherits_transform(const TreeNode& node, const TreeNode& parent);

class SceneTrees {
 public:
  SceneTrees(const ProjectFolder& folder, const ResourceIndex& index, std::vector<std::string>& warnings)
      : folder_(folder), index_(index), scenes_(folder, "scenes", warnings) {}

  // Returns null, with a warning, if the scene's file cannot be read.
  const SceneTree* of(const std::string& file);
  // Throws InputError.
  SceneTree build(const TextResource& scene, const std::string& file);

 private:
  void add_node(const Section& section, const TextResource& scene, GeometryReader& geometry, SceneTree& tree);
  TreeNode instance_node(const std::string& source, const std::string& path, SceneTree& tree);
  void read_script_and_fields(const Section& section, const TextResource& scene, TreeNode& node,
                              SceneTree& tree);
  const NodeScript* script_of(std::string_view value, const TextResource& scene, const std::string& holder);

  const ProjectFolder& folder_;
  const ResourceIndex& index_;
  NestedFiles<SceneTree> scenes_;
  std::map<std::string, Measures> measured_;
  std::map<std::string, NodeScript> scripts_;  // by file, and for a built-in one by its scene and id
};

// Godot keeps levels, props, actors and menus all as scenes, so the places are told by their content and use.
// `least_sizes` is how wide ground must be to make one, in 3D and in 2D. Never empty, unless `trees` is.
std::set<std::string> pick_places(std::span<const SceneTree* const> trees, const std::string& main_scene,
                                  std::array<double, 2> least_sizes, FileGraph& graph);
// Actors, props and menus have a body, a sprite or a control at their root.
bool has_plain_root(const SceneTree& tree);

std::vector<SceneLoader> find_loaders(const SceneTree& tree, const std::set<std::string>& places);

}  // namespace levelsim::godot
