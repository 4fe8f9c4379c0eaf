#pragma once

#include "sim/bound/reads.h"

namespace levelsim::analysis {

// What may fall in one frame beside the work of streaming.
struct FrameExtras {
  bool sweep = false;
  std::optional<Window> window;  // none: any number of reads may end at once
};

// The most that loading, activation, teardown, resets and a sweep can cost in one frame of a situation.
WorkCost price_frame(const Setup& setup, const Situation& situation, const FrameExtras& extras);

// Which frames the world's policy lets a sweep fall in.
class Sweeps {
 public:
  Sweeps(const Setup& setup, const ScenarioTraits& traits);

  // The costliest frame of a situation, with a sweep or without.
  WorkCost price_costliest(const Situation& situation, const std::optional<Window>& window) const;

 private:
  WorkCost price_after_unload(const Situation& situation, const FrameExtras& extras) const;

  const Setup& setup_;
  bool at_any_time_ = false, after_unload_ = false, when_quiet_ = false;
};

}  // namespace levelsim::analysis
