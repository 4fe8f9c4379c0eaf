#pragma once

#include "sim/bound/frame.h"

namespace levelsim::bound {

// Which frames the world's policy lets a sweep fall in.
class Sweeps {
 public:
  Sweeps(const Setup& setup, const Conduct& conduct);

  // The dearest frame of a situation, with a sweep or without.
  Bill price_dearest(const Situation& situation, const std::optional<Window>& window) const;

 private:
  Bill price_after_unload(const Situation& situation, const Extras& extras) const;

  const Setup& setup_;
  bool at_any_time_ = false, after_unload_ = false, when_quiet_ = false;
};

}  // namespace levelsim::bound
