#pragma once

#include <set>

#include "sim/advice/lint/lint.h"
#include "sim/input/world_file.h"
#include "sim/play/scenario.h"
#include "sim/search/workers/pool.h"

namespace levelsim {

struct TuneRequest {
  Scenario scenario;
  std::string world;  // the path of the scenario's world
  Overrides overrides;
  std::string output;  // the path that the tuned world is going to have
  int players = 4;
  std::uint64_t first_seed = 1;
  std::int64_t search_runs = 40, confirm_runs = 400;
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
  std::map<FindingKind, std::set<std::string>> subjects;  // of the findings
  std::map<FindingKind, std::uint64_t> first_seeds;

  bool has(FindingKind kind) const { return subjects.contains(kind); }
};

struct Tuning {
  bool cured = false;
  std::vector<TunedValue> changes;
  std::string yaml;        // the tuned world
  TuneRuns before, after;  // both on the fresh seeds
  std::uint64_t first_fresh_seed = 0;
  Duration budget{};
  std::optional<Duration> frame_bound;  // if it is within the budget
  std::vector<LintFinding> obstacles;   // that no setting removes
  std::int64_t settings_tried = 0, runs_played = 0;
  std::size_t lint_before = 0, lint_after = 0;  // findings
};

// Searches for settings with no hitch and no late scene at the least peak memory. The result does not depend
// on the number of jobs. Throws InputError.
Tuning tune_world(const TuneRequest& request);

// Names in the text for people are not escaped.
std::string tuned_world_text(const Tuning& tuning);
std::string tuning_text(const Tuning& tuning);
std::string tuning_json(const Tuning& tuning);

}  // namespace levelsim
