#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/input/world_file.h"
#include "sim/model/faults.h"
#include "sim/result/result.h"

namespace levelsim {

// Rates that take the place of a scenario's own, fault by fault.
using FaultOverrides = EnumMap<Fault, std::optional<Chance>>;

// For every command that plays runs.
struct PlayOptions {
  std::string program = "levelsim";  // as it is written in the commands that repeat a run
  Overrides overrides;
  FaultOverrides faults;
  bool shuffle = false;  // this and `interrupts` are as in RunOptions
  Interrupts interrupts;
  bool strict = false;
  bool no_skip = false;
  std::string save_dir;
  std::optional<int> jobs;  // none: one for each processor
  Duration watchdog = 2min;
  // Each is a path, "-" for standard output, or empty for none.
  std::string json, junit, events, html, trace, markdown;
  bool annotations = false;  // for GitHub Actions
  std::string driver;        // a shared library or a Lua file that takes the place of core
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
  std::string baseline;  // a results file
  std::string version;   // of the program
};

struct ReplayOptions {
  PlayOptions play;
  std::string path;
};

struct ImportOptions {
  std::string path, world, json;
  bool all = false;
};

}  // namespace levelsim
