#pragma once

#include "sim/search/tally.h"
#include "sim/search/workers/pool.h"

namespace levelsim {

// Plays each example again, in workers, and tells the story of its finding, whether or not that turns up.
// After an interruption some may be empty.
std::vector<Story> tell_stories(const Runner& runner, const std::vector<Example>& examples, PoolOptions pool);

}  // namespace levelsim
