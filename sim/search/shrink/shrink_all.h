#pragma once

#include "sim/search/shrink/shrink.h"
#include "sim/search/workers/pool.h"

namespace levelsim {

struct Shrunk {
  Example example;
  std::string trouble;  // why shrinking ended early, if a worker crashed or hung
};

// Shrinks each example in worker processes. After an interruption each is as simple as it had become.
std::vector<Shrunk> shrink_all(const Runner& runner, const std::vector<Example>& examples, PoolOptions pool);

}  // namespace levelsim
