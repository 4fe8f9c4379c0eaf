#pragma once

#include "sim/bound/situation.h"
#include "sim/bound/work_cost.h"

namespace levelsim::analysis {

// A scene that may draw on an allowance in this frame.
struct SlicedScene {
  Steps steps;
  std::int64_t objects;
  bool activates, tears_down;
  bool may_reverse;  // it may go down part of the way and then up again
};

// The scenes that share one allowance.
struct Allowance {
  const World& world;
  const Prices& prices;
  const Slicing& rule;
  std::vector<SlicedScene> scenes;
  std::vector<Steps>
      competitors;  // all that may have drawn on it while these came up; empty if that is unknown
};

// The costliest step that is done whole.
WorkCost costliest_piece(const Steps& steps, const Prices& prices);

// The most that a frame's allowance can buy, by `rule.budget` and by `rule.per_frame`.
WorkCost spend_budget(const Allowance& pool);
WorkCost spend_count(const Allowance& pool);

}  // namespace levelsim::analysis
