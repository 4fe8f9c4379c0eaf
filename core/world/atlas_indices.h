#pragma once

#include <array>

#include "levelsim/atlas.h"
#include "world/region_index.h"

namespace levelsim {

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

  struct Answer {
    SpaceId space;
    Leg leg;
    Trace trace;
  };
  std::vector<Answer> latest;  // by layer, or empty if none is remembered
};

}  // namespace levelsim
