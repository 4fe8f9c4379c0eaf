#pragma once

#include "sim/search/tally.h"

namespace levelsim {

// Both count what is simulated, never wall time, so the result is the same on every machine.
struct ShrinkLimits {
  std::int64_t runs = 3000;
  std::int64_t work = 3'000'000;  // as in RunOutcome
};

struct ShrinkHooks {
  std::function<bool()> before_run;                // false ends the shrinking
  std::function<void(const Example&)> on_simpler;  // told each improvement
};

// The simplest run found that has a finding of the same identity: fewest steps, then tamest choices.
// Every candidate is really played, so the result is a run that the scenario can make.
Example shrink(const Runner& runner, Example example, const ShrinkLimits& limits = {},
               const ShrinkHooks& hooks = {});

}  // namespace levelsim
