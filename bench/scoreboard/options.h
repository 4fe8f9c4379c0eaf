#pragma once

#include <span>

#include "bench/scoreboard/bugs.h"

namespace levelsim::scoreboard {

inline constexpr std::string_view usage = R"(Usage: bench_scoreboard [OPTIONS] [NAME...]

Hunts each planted bug, then fuzzes the fixed twins, and prints Markdown tables.
A NAME is a bug, or a fixed twin for all of its bugs. The default is all.

  --campaigns N   Campaigns for each bug and strategy (20); 0 leaves the bugs out
  --cpu-ms N      Processor time after which a campaign is a miss (1000)
  --fixed-runs N  Runs of each fixed twin (100000); 0 leaves those out
  -h, --help      Print this

A deep bug gets a quarter of the campaigns and ten times the time, and is set beside plain seeds.
The status is 1 if the fuzzer missed in any campaign or a fixed twin had a finding, and 2 for bad usage.
)";

struct Options {
  std::vector<Bug> bugs;
  std::int64_t campaigns = 20, cpu_ms = 1000, fixed_runs = 100'000;
  bool help = false;
};

// Throws InputError.
Options parse_options(std::span<const std::string_view> words);

}  // namespace levelsim::scoreboard
