#pragma once

#include "sim/bound/reads.h"

namespace levelsim::bound {

// What may fall in one frame beside the work of streaming.
struct Extras {
  bool sweep = false;
  std::optional<Window> window;  // none: any number of reads may end at once
};

// The most that loading, activation, teardown, resets and a sweep can cost in one frame of a situation.
Bill price_frame(const Setup& setup, const Situation& situation, const Extras& extras);

}  // namespace levelsim::bound
