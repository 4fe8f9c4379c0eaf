#pragma once

#include <span>
#include "sim/import/godot/geometry.h"
#include "sim/import/shared/nesting.h"

namespace levelsim::godot {

struct SceneTree;

struct TreeNode {
  std::string type;  // empty for a model
  bool has_script = false;
  bool is_placeless = false;  // under a canvas layer or a backdrop, so it says nothing of where the level is
  NodeGeometry geometry;
  Affine to_root;                       // without the root's own transform
  const SceneTree* instance = nullptr;  // the scene whose root it is
  bool is_opaque = false;               // an instance whose nodes are unknown
};

// A scene with its instances counted in. It holds only the nodes that its own file names, and finds the rest
// through those, so its size does not grow with the expansion.
struct SceneTree {
  std::string file;
  std::map<std::string, TreeNode, std::less<>> nodes;  // by path; the root's is empty
  Counts counts;
  Extent flat, solid;  // of its 2D and 3D nodes, without the root's own transform
  bool has_tiles = false, has_ground = false;
  std::map<std::string, int> instances;  // how often its own file instances each other scene

  const TreeNode& root() const { return nodes.at(""); }
};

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
  TreeNode instance_node(const std::string& source, SceneTree& tree);

  const ProjectFolder& folder_;
  const ResourceIndex& index_;
  NestedFiles<SceneTree> scenes_;
  std::map<std::string, Measures> measured_;
};

// Godot keeps levels, props, actors and menus all as scenes, so the levels are told by their content and use.
// `least_size` is how wide ground must be to make a place. Never empty, unless `trees` is.
std::set<std::string> pick_levels(std::span<const SceneTree* const> trees, const std::string& main_scene,
                                  bool flat, double least_size, FileGraph& graph);

}  // namespace levelsim::godot
