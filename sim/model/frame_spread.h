#pragma once

#include <algorithm>
#include <numeric>

#include "levelsim/units.h"

namespace levelsim {

// How a frame's base cost varies: in at most 401 even steps from -spread to +spread.
//
// Most frames take their step from their number, by a cycle that visits every step once and scatters
// neighbours. A span of frames then has known costs, and an even distribution, without being played one by
// one.
class FrameSpread {
 public:
  explicit FrameSpread(Duration spread)
      : step_(std::max<Duration>(std::chrono::floor<std::chrono::microseconds>(spread / 100), 1us)),
        half_(std::max<std::int64_t>(spread / step_, 0)),
        stride_(steps() * 618 / 1000) {
    while (std::gcd(stride_, steps()) != 1) ++stride_;
  }

  std::int64_t steps() const { return 2 * half_ + 1; }
  // The spread in whole steps. A FrameSpread of this is the same as this one.
  Duration most() const { return half_ * step_; }
  // What is added to the base. Step 0 is the lowest.
  Duration of_step(std::int64_t step) const { return (step - half_) * step_; }
  Duration of_frame(std::int64_t frame) const { return of_step(frame % steps() * stride_ % steps()); }

  // The first of `count` frames from `first` on that adds the most.
  std::int64_t costliest(std::int64_t first, std::int64_t count) const {
    std::int64_t found = first;
    for (std::int64_t frame = first + 1; frame < first + std::min(count, steps()); ++frame) {
      if (of_frame(frame) > of_frame(found)) found = frame;
    }
    return found;
  }

 private:
  Duration step_;
  std::int64_t half_, stride_;
};

}  // namespace levelsim
