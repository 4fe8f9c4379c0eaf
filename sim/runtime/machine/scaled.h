#pragma once

#include <algorithm>

#include "levelsim/geometry.h"

namespace levelsim {

// No read, frame or walk lasts longer, which keeps sums of them from overflowing.
inline constexpr Duration longest_span = 24h * 365;

inline Duration scaled(Duration each, double factor) {
  const double nanoseconds = static_cast<double>(each.count()) * factor;
  return Duration(rounded(std::min(nanoseconds, static_cast<double>(longest_span.count()))));
}

inline Duration time_to_pass(Bytes bytes, Bytes per_second) {
  return scaled(1s, static_cast<double>(bytes.count) / static_cast<double>(per_second.count));
}

}  // namespace levelsim
