#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/report/result/result.h"
#include "sim/report/result/run_settings.h"

namespace levelsim {

// For every command that plays runs.
struct PlayOptions : RunSettings {
  std::string program = "levelsim";  // as it is written in the commands that repeat a run
  bool strict = false;
  bool no_skip = false;
  std::string save_dir;
  std::optional<int> jobs;  // none: one for each processor
  // Each is a path, "-" for standard output, or empty for none.
  std::string json, junit, events, html, trace, markdown;
  bool annotations = false;  // for GitHub Actions
};

struct CampaignOptions {
  static constexpr std::int64_t default_fuzz_runs = 500, default_worst_runs = 1000;

  PlayOptions play;
  std::vector<std::string> paths;
  std::optional<std::uint64_t> seed;
  std::optional<std::int64_t> runs;
  std::optional<Duration> time;          // for all the scenarios together
  std::optional<ExploreBounds> explore;  // given to `explore` alone; `runs` and `time` complete them
  Shard shard;
  std::string out;  // the folder for replay files
  bool coverage_tables = false;
  bool no_steer = false;
  std::vector<std::string> platforms;  // each in turn takes the place of `play.overrides.platform`
  std::vector<std::string> filters;    // a scenario must match one, if there are any
  bool list = false;
  std::string baseline;   // a results file
  Tolerances tolerances;  // of the baseline
  std::string version;    // of the program
};

// Refuses a --tolerance that has no --baseline to apply to.
void check_baseline_options(const std::string& baseline, const Tolerances& tolerances);

struct ReplayOptions {
  PlayOptions play;
  std::string path;
};

}  // namespace levelsim
