#pragma once

#include <functional>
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
  std::string engine;       // the program that runs a real game; empty to look for it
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
  std::vector<Time> moments;  // at which to print the state
};

inline constexpr int exit_passed = 0, exit_findings = 1, exit_bad_input = 2, exit_broken = 3;

}  // namespace levelsim

// The values of options, from text and back. Each parser throws an InputError that names its option.

namespace levelsim {

std::uint64_t parse_seed(std::string_view text);
std::int64_t parse_runs(std::string_view text);
std::int64_t parse_bound(std::string_view text, std::int64_t low, const std::string& option);
int parse_jobs(std::string_view text);
Shard parse_shard(std::string_view text);                                    // "2/8"
Duration parse_wall_time(std::string_view text, const std::string& option);  // more than zero
void parse_faults(std::string_view text, FaultOverrides& faults);            // "silent=0.1,late=5%"
int parse_players(std::string_view text);
void parse_actions(std::string_view text, std::vector<RoamAction>& actions);  // "walk,sprint"
void parse_interrupts(std::string_view text, Interrupts& interrupts);         // "restart,transition"
void parse_tolerances(std::string_view text, Tolerances& tolerances);  // "10%", or "frame=1ms,memory=2%"

// Adds those of "ps4,switch" that are new. The name of a file that exists is not split.
void parse_platforms(const std::string& text, std::vector<std::string>& platforms);

// Each part without the spaces around it.
std::vector<std::string> split_at_commas(std::string_view text);

std::string chance_text(Chance chance);     // exact, as "0.1"
std::string wall_time_text(Duration time);  // exact, as "1500ms"
std::string faults_text(const FaultOverrides& faults);

}  // namespace levelsim
