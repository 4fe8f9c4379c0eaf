#pragma once

#include <set>

#include "sim/analysis/lint/lint.h"
#include "sim/runtime/run.h"
#include "sim/search/workers/pool.h"
#include "sim/world/world_file.h"

namespace levelsim {

struct TuneRequest {
  Scenario scenario;
  std::string world;  // the path of the scenario's world
  Overrides overrides;
  std::string output;  // the path that the tuned world is going to have
  int players = 4;
  std::uint64_t first_seed = 1;
  std::int64_t search_runs = 40;     // for each setting that is tried
  std::int64_t confirm_runs = 2000;  // on fresh seeds, for the result
  std::int64_t climb_runs = 2000;    // in search of the worst frame, unless the bound is within the budget
  PoolOptions pool;
  std::function<void(std::int64_t settings, std::int64_t runs)> on_progress;
};

// One value of the world, replaced.
struct TunedValue {
  std::vector<std::string> key;
  std::string value;  // YAML
  std::string reason;
  std::string was;  // empty if the world did not state it
};

// What a world's runs came to. Findings that an injected fault caused are left out.
struct TuneRuns {
  std::int64_t runs = 0;
  Duration worst_frame{};
  std::set<WorkKind> worst_frame_work;
  Bytes peak_memory;
  std::map<FindingKind, std::set<std::string>> subjects;  // of each kind of finding
  std::map<FindingKind, std::uint64_t> first_seeds;

  std::set<std::string> goals_reached;  // the names of each `sometimes` that held

  bool has(FindingKind kind) const { return subjects.contains(kind); }
  void add(const TuneRuns& other);
};

struct Tuning {
  bool cured = false;
  std::vector<TunedValue> changes;
  std::string yaml;        // the tuned world
  TuneRuns before, after;  // both on the fresh seeds
  std::uint64_t first_fresh_seed = 0;
  Duration budget{};
  std::optional<Duration> frame_bound;  // only a bound that is within the budget
  std::int64_t climb_runs = 0;  // played in place of that proof; their hitches and late scenes are in `after`
  std::vector<std::string> new_findings;  // as "thrash (cave)"
  std::vector<LintFinding> obstacles;     // the findings of lint that no setting removes
  std::string engine;
  std::vector<TunedValue> missing_settings;  // the engine lacks these, and they would remove the hitches
  std::int64_t settings_tried = 0, runs_played = 0;
  std::size_t lint_before = 0, lint_after = 0;  // numbers of findings
};

// Searches for settings with no hitch and no late scene at the least peak memory. The result does not depend
// on the number of jobs. Throws InputError, also for a scenario that has a driver.
Tuning tune_world(const TuneRequest& request);

// Names in the text for people are not escaped.
std::string tuned_world_text(const Tuning& tuning);
std::string tuning_text(const Tuning& tuning);
std::string tuning_json(const Tuning& tuning);

}  // namespace levelsim
