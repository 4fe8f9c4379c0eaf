#pragma once

#include "sim/bound/bill.h"
#include "sim/bound/situation.h"

namespace levelsim::bound {

// What may fall in one frame beside the work of streaming.
struct Extras {
  bool sweep = false;
  std::optional<Duration> window;  // the longest that the frame before can have lasted, if that limits reads
};

// The most that loading, activation, teardown, resets and a sweep can cost in one frame of a situation.
Bill price_frame(const Setup& setup, const Situation& situation, const Extras& extras);

}  // namespace levelsim::bound
