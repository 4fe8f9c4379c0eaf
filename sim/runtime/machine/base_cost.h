#pragma once

#include <algorithm>

#include "sim/model/platform.h"

namespace levelsim {

// One frame's base: one of at most 401 even steps across base ± spread, since results count each distinct
// cost. Without a spread nothing is asked, and the stream is not opened.
inline Duration draw_base(const FrameSpec& frame, ChoiceSource& choices) {
  const Duration spread = std::min(frame.spread, frame.base);
  const Duration step = std::max<Duration>(std::chrono::floor<std::chrono::microseconds>(spread / 100), 1us);
  const std::int64_t steps = spread / step;
  if (steps == 0) return frame.base;
  const auto count = static_cast<std::uint64_t>(2 * steps + 1);
  const auto drawn = static_cast<std::int64_t>(choices.below(choices.stream("frame"), "base", count));
  return frame.base + (drawn - steps) * step;
}

}  // namespace levelsim
