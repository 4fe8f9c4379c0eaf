#pragma once

#include <array>
#include <vector>

#include "levelsim/atlas.h"

namespace levelsim::core {

// A tree of boxes over the regions of one layer in one space, so that a query costs what it meets.
class RegionIndex {
 public:
  void add(std::uint32_t id, Shape shape);
  // Call once, after the last add.
  void build();

  void trace(const Leg& leg, Trace& trace) const;

  // Calls visit(id, shape) for each region whose bounds pass `meets`, which must also pass any larger box.
  template <class Meets, class Visit>
  void search(Meets meets, Visit visit) const {
    for (auto node = nodes_.begin(), end = nodes_.end(); node != end;) {
      if (!meets(node->bounds)) {
        node += node->size;
        continue;
      }
      if (node->size == 1) visit(regions_[node->first].id, regions_[node->first].shape);
      ++node;
    }
  }

 private:
  struct Region {
    std::uint32_t id;
    Shape shape;
    Box bounds;
  };
  // Nodes are stored in depth-first order, with one region a leaf.
  struct Node {
    Box bounds;
    std::uint32_t first;  // region
    std::uint32_t size;   // in nodes, with its descendants
  };

  void build(std::size_t first, std::size_t end);

  std::vector<Region> regions_;
  std::vector<Node> nodes_;
  bool flat_ = true;  // no region has a floor or a ceiling
};

}  // namespace levelsim::core

namespace levelsim {

// The region index of each layer in each space.
struct Atlas::Indices {
  static constexpr std::size_t layers = 4;

  Table<SpaceId, std::array<core::RegionIndex, layers>> by_space;
  std::array<bool, layers> used{};

  const core::RegionIndex& of(Layer layer, SpaceId space) const {
    return by_space[space][static_cast<std::size_t>(layer)];
  }
  void add(Layer layer, SpaceId space, std::uint32_t id, const Shape& shape) {
    by_space[space][static_cast<std::size_t>(layer)].add(id, shape);
    used[static_cast<std::size_t>(layer)] = true;
  }
};

}  // namespace levelsim
