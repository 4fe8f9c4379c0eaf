#pragma once

#include "sim/search/shrink/shrink.h"
#include "sim/search/workers/pool.h"

namespace levelsim {

struct Shrunk {
  Example example;
  std::string trouble;  // why shrinking ended early, if a worker crashed or hung
};

// More than ten of one kind share the work of ten, since a world with one flaw may have it in every scene.
std::vector<ShrinkLimits> shrink_limits(const std::vector<Example>& examples);

// Shrinks each example in worker processes. After an interruption each is as simple as it had become.
std::vector<Shrunk> shrink_all(const Runner& runner, const std::vector<Example>& examples, PoolOptions pool);

}  // namespace levelsim
