#pragma once

#include "bench/scoreboard/bugs.h"
#include "sim/search/tally.h"

namespace levelsim::scoreboard {

enum class Strategy : std::uint8_t {
  fuzzer,  // as `fuzz --time` with one job
  plain,   // as `fuzz --no-steer`
  uniform,
};

struct HuntLimits {
  std::int64_t runs = INT64_MAX;
  Duration cpu = Duration::max();
};

struct Find {
  std::int64_t runs = 0;  // with the one that found it
  Duration cpu{};
  Example example;
};

// One campaign, up to the first run that shows the bug. Nothing if that takes more than the limits.
std::optional<Find> hunt(const Runner& broken, const Bug& bug, Strategy strategy, std::uint64_t first_seed,
                         const HuntLimits& limits);

struct Survey {
  std::map<FindingIdentity, FindingGroup> findings;  // warnings too; `first` is from the lowest run
  Duration cpu{};
};

// One campaign of so many runs from seed 1.
Survey survey(const Runner& runner, Strategy strategy, std::int64_t runs);

}  // namespace levelsim::scoreboard
