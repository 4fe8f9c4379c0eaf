#include "sim/import/godot/tree.h"

namespace levelsim::godot {
namespace {

constexpr std::size_t longest_node_path = 4096;

std::string_view without_dimension(std::string_view type) {
  return type.ends_with("2D") || type.ends_with("3D") ? type.substr(0, type.size() - 2) : type;
}

Counts counts_of_type(std::string_view type) {
  const std::string_view bare = without_dimension(type);
  return {.objects = 1,
          .colliders = bare == "CollisionShape" || bare == "CollisionPolygon" ? 1 : 0,
          .bodies = bare == "RigidBody" || bare == "VehicleBody" ? 1 : 0};
}

bool is_backdrop(std::string_view type) {
  return type == "CanvasLayer" || type.starts_with("Parallax") || type.starts_with("Camera") ||
         type.starts_with("DirectionalLight");
}

// The node as it is so far, with `to_root` for this tree. Nothing if the tree has no such node.
std::optional<TreeNode> find_node(const SceneTree& tree, std::string_view path) {
  if (const auto own = tree.nodes.find(path); own != tree.nodes.end()) return own->second;
  // Only the nearest instance above a node can have brought that node in.
  for (std::string_view above = path; !above.empty();) {
    const std::size_t slash = above.rfind('/');
    above = above.substr(0, slash == above.npos ? 0 : slash);
    const auto holder = tree.nodes.find(above);
    if (holder == tree.nodes.end()) continue;
    const TreeNode& outer = holder->second;
    if (outer.is_opaque) return TreeNode{.is_placeless = outer.is_placeless, .to_root = outer.to_root};
    if (outer.instance == nullptr) continue;
    std::optional<TreeNode> inner =
        find_node(*outer.instance, path.substr(above.empty() ? 0 : above.size() + 1));
    if (!inner) return std::nullopt;
    inner->to_root = outer.to_root * inner->to_root;
    inner->is_placeless = inner->is_placeless || outer.is_placeless;
    // What lies below the instance is found through `outer`, which knows of the changes made on the way.
    inner->instance = nullptr;
    inner->is_opaque = false;
    return inner;
  }
  return std::nullopt;
}

void add_extent(const TreeNode& node, bool is_new, SceneTree& tree) {
  if (node.is_placeless) return;
  if (node.instance != nullptr && is_new) {
    tree.flat.add(node.instance->flat, node.to_root);
    tree.solid.add(node.instance->solid, node.to_root);
    tree.has_tiles = tree.has_tiles || node.instance->has_tiles;
    tree.has_ground = tree.has_ground || node.instance->has_ground;
  }
  tree.has_tiles = tree.has_tiles || node.geometry.cells.has_shapes();
  tree.has_ground = tree.has_ground || node.is_opaque || node.type.starts_with("StaticBody") ||
                    node.type.starts_with("CSG");
  if (node.geometry.world == NodeGeometry::World::unknown) return;
  Extent& extent = node.geometry.world == NodeGeometry::World::flat ? tree.flat : tree.solid;
  extent.add(node.geometry.extent(), node.to_root);
  node.is_opaque ? extent.cover(node.to_root.origin) : extent.mark(node.to_root.origin);
}

}  // namespace

const SceneTree* SceneTrees::of(const std::string& file) {
  return scenes_.get(file, [this](const std::string& scene) { return build(index_.read(scene), scene); });
}

SceneTree SceneTrees::build(const TextResource& scene, const std::string& file) {
  SceneTree tree{.file = file};
  GeometryReader geometry(scene, index_, measured_);
  for (const Section& section : scene.sections) {
    if (section.tag == "node") add_node(section, scene, geometry, tree);
  }
  if (!tree.nodes.contains(""))
    throw InputError({folder_.path_of(file)}, "this is not a scene: it has no root node");
  return tree;
}

TreeNode SceneTrees::instance_node(const std::string& source, SceneTree& tree) {
  const bool is_scene = has_ending(source, ".tscn") || (has_ending(source, ".scn") && folder_.has(source));
  const SceneTree* inner = is_scene ? of(source) : nullptr;
  tree.counts = capped_sum(tree.counts, inner != nullptr ? inner->counts : Counts{.objects = 1});
  if (inner == nullptr) {
    const bool is_model = !source.empty() && !has_ending(source, "scn");
    return {.geometry = {.world = is_model ? NodeGeometry::World::solid : NodeGeometry::World::unknown},
            .is_opaque = true};
  }
  ++tree.instances[source];
  TreeNode node = inner->root();
  node.instance = inner;
  node.is_opaque = false;
  return node;
}

void SceneTrees::add_node(const Section& section, const TextResource& scene, GeometryReader& geometry,
                          SceneTree& tree) {
  const bool is_root = section.attribute("parent").empty();
  std::string parent_path = unquoted(section.attribute("parent"));
  if (parent_path == "." || parent_path.starts_with("./")) parent_path.erase(0, 2);
  const std::string path =
      is_root ? "" : parent_path + (parent_path.empty() ? "" : "/") + unquoted(section.attribute("name"));
  if (path.size() > longest_node_path) {
    throw InputError({folder_.path_of(tree.file)},
                     fmt::format("a node's path is over {} bytes long", longest_node_path));
  }
  const std::string type = unquoted(section.attribute("type"));
  const std::string_view instance = section.attribute("instance");

  std::optional<TreeNode> node = find_node(tree, path);
  // Inside a model any path may exist, so there only the section can tell.
  const bool is_new = (!type.empty() || !instance.empty()) && (!node || node->type.empty());
  if (is_new && !instance.empty()) {
    node = instance_node(scene.file_of(instance), tree);
  } else if (is_new) {
    node = TreeNode{.type = type, .is_placeless = is_backdrop(type)};
    tree.counts = capped_sum(tree.counts, counts_of_type(type));
  }
  if (!node) return;

  if (const std::string_view script = section.property("script"); !script.empty()) {
    const bool has_script = script != "null";
    if (has_script != node->has_script)
      tree.counts = capped_sum(tree.counts, {.scripts = has_script ? 1 : -1});
    node->has_script = has_script;
  }
  geometry.read(section, node->type, node->geometry);
  if (!is_root) {
    const TreeNode parent = find_node(tree, parent_path).value_or(TreeNode{});
    node->to_root = parent.to_root * node->geometry.transform;
    node->is_placeless = node->is_placeless || parent.is_placeless;
  }
  add_extent(*node, is_new, tree);
  tree.nodes[path] = *std::move(node);
}

}  // namespace levelsim::godot
