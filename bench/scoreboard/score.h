#pragma once

#include "bench/scoreboard/hunt.h"

namespace levelsim::scoreboard {

// What several campaigns against one bug come to.
struct Score {
  std::int64_t campaigns = 0, found = 0;
  // Medians of all campaigns, in which a miss counts as longer than any find. None if the median is a miss.
  std::optional<std::int64_t> runs;
  std::optional<Duration> cpu;
  std::optional<std::int64_t> steps;  // after shrinking: the median of the finds
};

// The higher middle one of `count` values, of which those that are not given are greater than all that are.
std::optional<std::int64_t> median_of(std::vector<std::int64_t> values, std::int64_t count);

// No two campaigns share a seed.
Score score(const Bug& bug, Strategy strategy, std::int64_t campaigns, const HuntLimits& limits);

}  // namespace levelsim::scoreboard
