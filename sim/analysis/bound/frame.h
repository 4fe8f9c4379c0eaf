#pragma once

#include "sim/analysis/bound/reads.h"

namespace levelsim::analysis {

// What may fall in one frame beside the work of streaming.
struct FrameExtras {
  bool sweep = false;
  std::optional<Window> window;  // none: any number of reads may end at once
};

// Prices frames, with a sweep in those that the world's policy allows. The arguments must outlive this.
class SituationPricer {
 public:
  SituationPricer(const Setup& setup, const ScenarioTraits& traits);

  // The costliest frame of a situation, with a sweep or without.
  WorkCost price_costliest(const Situation& situation, const std::optional<Window>& window) const;

 private:
  WorkCost price_after_unload(const Situation& situation, const FrameExtras& extras) const;

  const Setup& setup_;
  const ScenarioTraits& traits_;
  bool at_any_time_ = false, after_unload_ = false, when_quiet_ = false;
};

}  // namespace levelsim::analysis
