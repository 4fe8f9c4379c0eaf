#pragma once

#include "sim/bound/bill.h"
#include "sim/bound/situation.h"

namespace levelsim::bound {

// A read that may end at the start of the frame, and how much dearer its scene would then be.
struct EndingRead {
  const Scene* scene;
  Duration gain;
};

// The most that those of `endings` which can end in one frame add. The frame before lasted at most `window`.
Duration gain_from_reads(const Setup& setup, const std::vector<EndingRead>& endings,
                         std::optional<Duration> window);

bool stalls(const Role& role);
// The longest that blocking reads can hold up one frame.
Duration longest_stall(const Setup& setup, const std::vector<Role>& roles);

}  // namespace levelsim::bound
