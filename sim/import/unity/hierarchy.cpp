#include "sim/import/unity/hierarchy.h"

namespace levelsim::unity {
namespace {

// A sea or a sky stretches to the horizon, far beyond where anyone plays.
bool is_backdrop(const Extent& shape) {
  constexpr double widest_ground = 2000;
  const Box box = shape.box().value_or(Box{});
  return std::max({box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z}) > widest_ground;
}

void find_root(Hierarchy& hierarchy) {
  const std::vector<Part>& parts = hierarchy.parts;
  for (std::size_t i = 0; i < parts.size() && hierarchy.root == Part::none; ++i) {
    if (parts[i].kind == Part::Kind::transform && parts[i].parent == Part::none) hierarchy.root = i;
  }
  if (hierarchy.root == Part::none) return;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].kind == Part::Kind::game_object && parts[i].parent == hierarchy.root)
      hierarchy.root_object = i;
  }
  const Content& root = *parts[hierarchy.root].content;
  hierarchy.total = {.position = root.position, .scale = root.scale, .rotation = root.rotation};
}

}  // namespace

std::vector<std::size_t> parents_first(std::vector<Part>& parts) {
  enum class Visit : std::uint8_t { none, open, done };
  std::vector<Visit> visits(parts.size());
  std::vector<std::size_t> order, chain;
  for (std::size_t first = 0; first < parts.size(); ++first) {
    for (std::size_t at = first; at != Part::none && visits[at] == Visit::none; at = parts[at].parent) {
      visits[at] = Visit::open;
      chain.push_back(at);
      if (parts[at].parent != Part::none && visits[parts[at].parent] == Visit::open)
        parts[at].parent = Part::none;
    }
    for (; !chain.empty(); chain.pop_back()) {
      visits[chain.back()] = Visit::done;
      order.push_back(chain.back());
    }
  }
  return order;
}

void sum_up(Hierarchy& hierarchy, bool is_prefab) {
  std::vector<Part>& parts = hierarchy.parts;
  const std::vector<std::size_t> order = parents_first(parts);
  if (is_prefab) find_root(hierarchy);

  // A transform marks a place unless it is a mere folder of others, or carries a camera or a light.
  std::vector<bool> marks(parts.size(), true), on_screen(parts.size());
  for (const Part& part : parts) {
    if (part.parent == Part::none) continue;
    if (part.kind == Part::Kind::transform) marks[part.parent] = false;
    const std::size_t transform = parts[part.parent].parent;
    if (part.kind == Part::Kind::component && part.content->is_placeless && transform != Part::none)
      marks[transform] = false;
  }
  Content& total = hierarchy.total;
  std::vector<Affine> placed(parts.size());
  Extent backdrops;
  for (const std::size_t i : order) {
    const Part& part = parts[i];
    const Content& content = *part.content;
    const bool is_transform = part.kind == Part::Kind::transform, has_parent = part.parent != Part::none;
    if (i != hierarchy.root)
      placed[i] = has_parent ? placed[part.parent] * content.transform() : content.transform();
    on_screen[i] = (is_transform && content.is_placeless) || (has_parent && on_screen[part.parent]);
    total.counts = capped_sum(total.counts, content.counts);
    total.flatness = std::clamp(total.flatness + content.flatness, -1'000'000, 1'000'000);
    if (on_screen[i]) continue;
    Extent shape;
    shape.add(content.extent, placed[i]);
    (!is_transform && is_backdrop(shape) ? backdrops : total.extent).add(shape, {});
    if (is_transform && marks[i]) total.extent.mark(placed[i].origin);
  }
  if (!total.extent.box()) total.extent.add(backdrops, {});
  total.is_placeless = hierarchy.root != Part::none && on_screen[hierarchy.root];
}

}  // namespace levelsim::unity
