#pragma once

#include "sim/search/tally.h"
#include "sim/search/workers/pool.h"

namespace levelsim {

// Both count what is simulated, never wall time, so the result is the same on every machine.
struct ShrinkLimits {
  std::int64_t runs = 3000;
  std::int64_t work = 3'000'000;  // as in RunOutcome
};

struct ShrinkHooks {
  std::function<bool()> before_run;                // false ends the shrinking
  std::function<void(const Example&)> on_simpler;  // told each improvement that a whole run has shown
  std::function<void(std::int64_t)> on_steps;      // told the steps of each improvement, partial runs' too
};

// The simplest run found that has a finding of the same identity: fewest steps, then tamest choices.
// Every candidate is really played, so the result is a run that the scenario can make.
Example shrink(const Runner& runner, Example example, const ShrinkLimits& limits = {},
               const ShrinkHooks& hooks = {});

struct Shrunk {
  Example example;
  std::string trouble;  // why shrinking ended early, if a worker crashed or hung
};

// More than ten of one kind share the work of ten, since a world with one flaw may have it in every scene.
std::vector<ShrinkLimits> shrink_limits(const std::vector<Example>& examples);

// Told the index of an example that is being shrunk, and the fewest steps that it has had so far.
using ShrinkProgress = std::function<void(std::size_t index, std::int64_t steps)>;

// Shrinks each example in worker processes. After an interruption each is as simple as it had become.
std::vector<Shrunk> shrink_all(const Runner& runner, const std::vector<Example>& examples, PoolOptions pool,
                               const ShrinkProgress& on_progress = {});

}  // namespace levelsim
