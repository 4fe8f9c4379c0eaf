#pragma once

#include "sim/analysis/bound/situation.h"
#include "sim/analysis/bound/work_cost.h"

namespace levelsim::analysis {

// A scene that may draw on an allowance in this frame.
struct SlicedScene {
  Steps steps;
  std::int64_t objects;
  bool activates, tears_down;
  bool may_reverse;  // the scene may be torn down part of the way and then activated again
};

// The scenes that share one allowance.
struct Allowance {
  const World& world;
  const Prices& prices;
  const Slicing& rule;
  std::vector<SlicedScene> scenes;
  std::vector<Steps> competitors;  // every scene that may have drawn on the allowance while these activated;
                                   // empty if unknown
};

// The costliest step that is done whole.
WorkCost costliest_piece(const Steps& steps, const Prices& prices);

// The most that a frame's allowance can buy, by `rule.budget` and by `rule.per_frame`.
WorkCost spend_budget(const Allowance& allowance);
WorkCost spend_count(const Allowance& allowance);

}  // namespace levelsim::analysis
