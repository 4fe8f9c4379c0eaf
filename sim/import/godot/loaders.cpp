// The nodes of a scene that name other scenes, and the Areas that set them off.

#include "sim/import/godot/tree.h"

#include "sim/import/shared/names.h"

namespace levelsim::godot {
namespace {

std::string parent_of(const std::string& path) {
  const std::size_t slash = path.rfind('/');
  return path.substr(0, slash == path.npos ? 0 : slash);
}

class LoaderFinder {
 public:
  LoaderFinder(const SceneTree& tree, const std::set<std::string>& places) : tree_(tree), places_(places) {
    for (const std::string& shape : tree.area_shapes) shapes_of_[parent_of(shape)].push_back(shape);
    for (const auto& [area, shapes] : shapes_of_) {
      if (!area.empty()) areas_of_[parent_of(area)].push_back(area);
    }
  }

  std::vector<SceneLoader> find() {
    for (const std::string& path : tree_.scene_namers) {
      const std::optional<TreeNode> node = find_node(tree_, path);
      if (node && !lies_in_another_place(path)) add_loaders(path, *node);
    }
    return std::move(loaders_);
  }

 private:
  // The doors of a room are the room's own, and not those of a scene that only wraps it.
  bool lies_in_another_place(std::string path) const {
    for (; !places_.contains(tree_.file) && !path.empty(); path = parent_of(path)) {
      const auto node = tree_.nodes.find(path);
      if (node != tree_.nodes.end() && node->second.instance != nullptr &&
          places_.contains(node->second.instance->file))
        return true;
    }
    return false;
  }

  Affine to_scene(const std::string& path) const {
    const TreeNode node = find_node(tree_, path).value_or(TreeNode{});
    if (path.empty() || node.geometry.is_top_level) return node.geometry.transform;
    const std::string parent = parent_of(path);
    const bool follows = inherits_transform(node, find_node(tree_, parent).value_or(TreeNode{}));
    return follows ? to_scene(parent) * node.geometry.transform : node.geometry.transform;
  }

  // The node itself, the one or two below it, or the one that it is a part of.
  std::vector<std::string> areas_for(const std::string& path, const TreeNode& node) {
    if (shapes_of_.contains(path)) return {path};
    if (path.empty() || is_moving_body(node.type)) return {};
    if (const std::vector<std::string>& below = areas_of_[path]; !below.empty() && below.size() <= 2)
      return below;
    return {parent_of(path)};
  }

  std::vector<TriggerShape> shapes_for(const std::string& path, const TreeNode& node) {
    std::vector<TriggerShape> shapes;
    for (const std::string& area : areas_for(path, node)) {
      if (!shapes_of_.contains(area)) continue;
      for (const std::string& below : shapes_of_.at(area)) {
        const std::optional<TreeNode> shape = find_node(tree_, below);
        const std::optional<Box> box = shape ? shape->geometry.shape.box() : std::nullopt;
        if (box) shapes.push_back({*box, shape->geometry.is_round, shape->geometry.outline, to_scene(below)});
      }
    }
    return shapes;
  }

  void add_loaders(const std::string& path, const TreeNode& node) {
    const bool has_place = !path.empty() && (node.geometry.kind == NodeKind::flat ||
                                             node.geometry.kind == NodeKind::solid || node.is_placeholder);
    const SceneLoader usual{.name = file_name_of(path),
                            .shapes = shapes_for(path, node),
                            .slot = has_place ? std::optional(to_scene(path)) : std::nullopt};
    const Loading own = node.is_placeholder      ? Loading::adds
                        : node.script != nullptr ? node.script->loading
                                                 : Loading::unknown;
    std::map<Loading, SceneLoader> by_loading;
    const auto add = [&](std::string_view property, const std::string& file, Loading loading) {
      SceneLoader& loader = by_loading.try_emplace(loading, usual).first->second;
      loader.loading = loading;
      (in_lower_case(property).find("unload") != property.npos ? loader.unloads : loader.loads)
          .push_back(file);
    };
    for (const auto& [property, files] : node.scene_fields) {
      for (const std::string& file : files) add(property, file, own);
    }
    for (const FileReferences::Mention& call : node.calls) add("", call.file, call.loading);
    for (const FileReferences::Mention& mention :
         node.script != nullptr ? node.script->mentions : no_mentions_) {
      if (!mention.is_listed && !node.scene_fields.contains(mention.property))
        add(mention.property, mention.file, mention.loading == Loading::unknown ? own : mention.loading);
    }
    for (auto& [loading, loader] : by_loading) loaders_.push_back(std::move(loader));
  }

  const SceneTree& tree_;
  const std::set<std::string>& places_;
  const std::vector<FileReferences::Mention> no_mentions_;
  std::map<std::string, std::vector<std::string>> shapes_of_, areas_of_;  // by the parent's path
  std::vector<SceneLoader> loaders_;
};

}  // namespace

std::vector<SceneLoader> find_loaders(const SceneTree& tree, const std::set<std::string>& places) {
  return LoaderFinder(tree, places).find();
}

}  // namespace levelsim::godot
