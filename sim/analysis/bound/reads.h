#pragma once

#include "sim/analysis/bound/situation.h"
#include "sim/analysis/bound/work_cost.h"

namespace levelsim::analysis {

// A read that may end at the start of the frame, and how much costlier its scene would then be.
struct EndingRead {
  const Scene* scene;
  Duration gain;
};

// The time in which the reads that a frame finishes have ended: the frame before it.
struct Window {
  Duration length{};
  bool keeps_up = false;  // the load budget never leaves a read over for a later frame
};
Window window_of(const Setup& setup, const Table<SceneId, Demand>& demands, Duration length);

// The most cost that the reads in `endings` can add to one frame.
Duration gain_from_reads(const Setup& setup, const std::vector<EndingRead>& endings,
                         const std::optional<Window>& window);

bool stalls(const SceneActivity& activity);
// The longest that blocking reads can hold up one frame.
Duration longest_stall(const Setup& setup, const std::vector<SceneActivity>& activities);

}  // namespace levelsim::analysis
