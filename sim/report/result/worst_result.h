#pragma once

#include "sim/report/result/statistics.h"

namespace levelsim {

// What `worst` adds to a scenario's result. The peak memory and the least lead are among its statistics.
struct WorstResult {
  std::optional<WorstFrame> frame;  // the costliest frame, timed as in `frame_replay`
  std::string frame_replay, memory_replay, lead_replay;

  std::optional<Duration> bound;
  std::string reason;  // why there is no bound
  EnumMap<WorkKind, Duration> bound_parts;
  std::string situation;
  std::vector<std::string> assumptions;

  // What `merge` picks the bound and the memory's replay by.
  int players = 0;
  bool holds_scenes = false;
  std::optional<std::uint64_t> memory_seed;
};

}  // namespace levelsim
