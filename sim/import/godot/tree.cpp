#include "sim/import/godot/tree.h"

#include "sim/import/shared/names.h"

namespace levelsim::godot {
namespace {

constexpr std::size_t longest_node_path = 4096;
// Of the paths that a tree takes over from its instances, which may double at each depth.
constexpr std::size_t most_kept_paths = 20'000;

std::string node_path(std::string_view written) {
  std::string path = unquoted(written);
  if (path == "." || path.starts_with("./")) path.erase(0, 2);
  return path;
}

std::string joined_path(const std::string& above, const std::string& below) {
  return above.empty() || below.empty() ? above + below : above + "/" + below;
}

void add_paths(std::set<std::string>& paths, const std::set<std::string>& inner,
               const std::string& instance) {
  for (const std::string& path : inner) {
    if (paths.size() >= most_kept_paths || instance.size() + path.size() > longest_node_path) return;
    paths.insert(joined_path(instance, path));
  }
}

void add_instance_extent(TreeExtent& extent, const TreeExtent& inner, const TreeNode& node) {
  (node.is_fixed ? extent.fixed : extent.moving).add(inner.moving, node.to_root);
  extent.fixed.add(inner.fixed, {});
}

void add_extent(const TreeNode& node, bool is_new, SceneTree& tree) {
  if (node.is_placeless) return;
  if (node.instance != nullptr && is_new) {
    add_instance_extent(tree.flat, node.instance->flat, node);
    add_instance_extent(tree.solid, node.instance->solid, node);
    tree.has_tiles = tree.has_tiles || node.instance->has_tiles;
    tree.has_ground = tree.has_ground || (node.instance->has_ground && !node.is_in_actor);
  }
  tree.has_tiles = tree.has_tiles || !node.geometry.cells.empty();
  const bool is_solid = node.is_opaque || node.type.starts_with("StaticBody") || node.type.starts_with("CSG");
  tree.has_ground = tree.has_ground || (is_solid && !node.is_in_actor);
  if (node.geometry.kind != NodeKind::flat && node.geometry.kind != NodeKind::solid) return;
  TreeExtent& both = node.geometry.kind == NodeKind::flat ? tree.flat : tree.solid;
  Extent& extent = node.is_fixed ? both.fixed : both.moving;
  extent.add(node.geometry.cells.extent(), node.to_root);
  node.is_opaque ? extent.cover(node.to_root.origin) : extent.mark(node.to_root.origin);
  // An Area is often far larger than the level, as the one that catches a falling player is.
  if (!node.is_area_shape) extent.add(node.geometry.shape, node.to_root);
}

void hang_from(const TreeNode& parent, TreeNode& node) {
  const bool follows = inherits_transform(node, parent);
  node.to_root = follows ? parent.to_root * node.geometry.transform : node.geometry.transform;
  node.is_fixed = !follows || parent.is_fixed;
  node.is_placeless = node.is_placeless || parent.is_placeless;
  node.is_in_actor = node.is_in_actor || parent.is_in_actor;
  node.is_area_shape = is_area(parent.type) && is_collision_shape(node.type);
}

// A handler that names a scene makes a door of the node whose signal it hears.
void add_connection(const Section& section, SceneTree& tree) {
  const std::string from = node_path(section.attribute("from")),
                    method = unquoted(section.attribute("method"));
  const std::optional<TreeNode> hearer = find_node(tree, node_path(section.attribute("to")));
  if (!hearer || hearer->script == nullptr || from == node_path(section.attribute("to"))) return;
  for (const FileReferences::Mention& mention : hearer->script->mentions) {
    std::optional<TreeNode> sender =
        mention.function == method && !mention.is_listed ? find_node(tree, from) : std::nullopt;
    if (!sender) continue;
    sender->calls.push_back(mention);
    tree.nodes[from] = *std::move(sender);
    tree.scene_namers.insert(from);
  }
}

}  // namespace

std::optional<Box> TreeExtent::box() const {
  Extent both = moving;
  both.add(fixed, {});
  return both.box();
}

bool SceneTree::is_flat() const {
  const NodeKind kind = root().geometry.kind;
  if (kind == NodeKind::solid) return !solid.box() && flat.box();
  return !solid.box() || (kind == NodeKind::flat && (flat.moving.has_shapes() || flat.fixed.has_shapes()));
}

bool inherits_transform(const TreeNode& node, const TreeNode& parent) {
  const NodeKind own = node.geometry.kind, above = parent.geometry.kind;
  if (node.geometry.is_top_level || own == NodeKind::plain || above == NodeKind::plain) return false;
  return own == NodeKind::unknown || above == NodeKind::unknown ||
         (own == NodeKind::solid) == (above == NodeKind::solid);
}

std::optional<TreeNode> find_node(const SceneTree& tree, std::string_view path) {
  if (const auto own = tree.nodes.find(path); own != tree.nodes.end()) return own->second;
  // Only the nearest instance above a node can have brought that node in.
  for (std::string_view above = path; !above.empty();) {
    const std::size_t slash = above.rfind('/');
    above = above.substr(0, slash == above.npos ? 0 : slash);
    const auto holder = tree.nodes.find(above);
    if (holder == tree.nodes.end()) continue;
    const TreeNode& outer = holder->second;
    if (outer.instance == nullptr && !outer.is_opaque) continue;
    std::optional<TreeNode> inner =
        outer.is_opaque ? TreeNode{}
                        : find_node(*outer.instance, path.substr(above.empty() ? 0 : above.size() + 1));
    if (!inner) return std::nullopt;
    if (!inner->is_fixed) inner->to_root = outer.to_root * inner->to_root;
    inner->is_fixed = inner->is_fixed || outer.is_fixed;
    inner->is_placeless = inner->is_placeless || outer.is_placeless;
    inner->is_in_actor = inner->is_in_actor || outer.is_in_actor;
    // What lies below the instance is found through `outer`, which knows of the changes made on the way.
    inner->instance = nullptr;
    inner->is_opaque = false;
    return inner;
  }
  return std::nullopt;
}

const SceneTree* SceneTrees::of(const std::string& file) {
  return scenes_.get(file, [this](const std::string& scene) { return build(index_.read(scene), scene); });
}

SceneTree SceneTrees::build(const TextResource& scene, const std::string& file) {
  SceneTree tree{.file = file};
  GeometryReader geometry(scene, index_, measured_);
  for (const Section& section : scene.sections) {
    if (section.tag == "node") add_node(section, scene, geometry, tree);
    if (section.tag == "connection") add_connection(section, tree);
  }
  if (!tree.nodes.contains(""))
    throw InputError({folder_.path_of(file)}, "this is not a scene: it has no root node");
  return tree;
}

TreeNode SceneTrees::instance_node(const std::string& source, const std::string& path, SceneTree& tree) {
  const bool is_scene = has_ending(source, ".tscn") || (has_ending(source, ".scn") && folder_.has(source));
  const SceneTree* inner = is_scene ? of(source) : nullptr;
  tree.counts = capped_sum(tree.counts, inner != nullptr ? inner->counts : Counts{.objects = 1});
  if (inner == nullptr) {
    const bool is_model = !source.empty() && !has_ending(source, "scn");
    return {.geometry = {.kind = is_model ? NodeKind::solid : NodeKind::unknown}, .is_opaque = true};
  }
  ++tree.instances[source];
  constexpr int most_players = 1000;
  tree.players = std::min(tree.players + inner->players, most_players);
  add_paths(tree.scene_namers, inner->scene_namers, path);
  add_paths(tree.area_shapes, inner->area_shapes, path);
  TreeNode node = inner->root();
  node.instance = inner;
  node.is_opaque = false;
  return node;
}

const NodeScript* SceneTrees::script_of(std::string_view value, const TextResource& scene,
                                        const std::string& holder) {
  const auto built_in = scene.internal.find(resource_id(value, "SubResource"));
  const std::string file = built_in == scene.internal.end() ? scene.file_of(value) : holder;
  const auto [known, is_new] =
      scripts_.try_emplace(built_in == scene.internal.end() ? file : file + "::" + built_in->first);
  if (!is_new) return &known->second;
  const ScriptSummary script = built_in == scene.internal.end()
                                   ? index_.scripts().of(file)
                                   : built_in_script(scene.sections[built_in->second]);
  known->second = {script.loading, index_.references_of(script, file).mentions};
  return &known->second;
}

void SceneTrees::read_script_and_fields(const Section& section, const TextResource& scene, TreeNode& node,
                                        SceneTree& tree) {
  for (const auto& [key, value] : section.properties) {
    if (key == "script") {
      const bool had_script = node.script != nullptr;
      node.script = value == "null" ? nullptr : script_of(value, scene, tree.file);
      if (had_script != (node.script != nullptr))
        tree.counts = capped_sum(tree.counts, {.scripts = had_script ? -1 : 1});
      continue;
    }
    std::vector<std::string> files = index_.scenes_named(key, value, tree.file);
    if (const std::string packed = scene.file_of(value); is_scene_file(packed)) files.push_back(packed);
    if (!files.empty() || node.scene_fields.contains(std::string(key)))
      node.scene_fields[std::string(key)] = std::move(files);
  }
}

void SceneTrees::add_node(const Section& section, const TextResource& scene, GeometryReader& geometry,
                          SceneTree& tree) {
  const bool is_root = section.attribute("parent").empty();
  const std::string parent_path = node_path(section.attribute("parent")),
                    name = unquoted(section.attribute("name"));
  const std::string path = is_root ? "" : joined_path(parent_path, name);
  if (path.size() > longest_node_path) {
    throw InputError({folder_.path_of(tree.file)},
                     fmt::format("a node's path is over {} bytes long", longest_node_path));
  }
  const std::string type = unquoted(section.attribute("type"));
  const std::string_view instance = section.attribute("instance"),
                         later = section.attribute("instance_placeholder");

  std::optional<TreeNode> node = find_node(tree, path);
  // Inside a model any path may exist, so there only the section can tell.
  const bool is_new = (!type.empty() || !instance.empty()) && (!node || node->type.empty());
  if (is_new && !instance.empty()) {
    node = instance_node(scene.file_of(instance), path, tree);
  } else if (is_new) {
    node = TreeNode{.type = type, .is_placeless = is_backdrop(type), .is_in_actor = is_moving_body(type)};
    tree.counts = capped_sum(tree.counts, counts_of_type(type));
  } else if (!later.empty() && !is_root) {
    node =
        TreeNode{.is_placeholder = true, .scene_fields = {{"", index_.scenes_named("", later, tree.file)}}};
  }
  if (!node) return;

  read_script_and_fields(section, scene, *node, tree);
  geometry.read(section, node->type, node->geometry);
  // A viewport with a world of its own shows something else, as an item in a menu.
  node->is_placeless = node->is_placeless || section.property("own_world_3d") == "true" ||
                       section.property("own_world") == "true";
  if (!is_root) hang_from(find_node(tree, parent_path).value_or(TreeNode{}), *node);
  add_extent(*node, is_new, tree);
  const bool is_counted = node->instance != nullptr && node->instance->players > 0;
  if (is_new && !is_counted && is_moving_body(node->type) && names_a_player(name)) ++tree.players;
  if (node->is_area_shape) tree.area_shapes.insert(path);
  if (!node->scene_fields.empty() || (node->script != nullptr && !node->script->mentions.empty()))
    tree.scene_namers.insert(path);
  tree.nodes[path] = *std::move(node);
}

}  // namespace levelsim::godot
