#pragma once

#include "sim/search/shrink/shrink.h"
#include "sim/search/workers/pool.h"

namespace levelsim {

// A short run that is exactly as bad as a summit.
struct ShortSummit {
  RunRecord run;
  Statistics statistics;  // of that run
  Time at;                // when it is at its worst; for a lead, no earlier than that
};

// Shrinks each summit in worker processes. After an interruption each is as short as it had become.
std::map<Peak, ShortSummit> shorten_summits(const Runner& runner, const Extremes& extremes, PoolOptions pool);

}  // namespace levelsim
