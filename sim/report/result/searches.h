#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/report/result/run_settings.h"
#include "sim/report/result/statistics.h"

namespace levelsim {

struct ExploreBounds {
  // These two hold only if neither is given.
  static constexpr std::int64_t default_runs = 100'000;
  static constexpr Duration default_time = 10s;

  std::optional<std::int64_t> runs;  // pruned ones too
  std::optional<Duration> time;      // wall time after which no further run starts
  std::int64_t depth = 200;          // a run's choices that are varied, other than faults and interruptions
  std::int64_t width = 256;          // a range with more answers is tried only at its ends
  std::int64_t max_faults = 1;       // in one run
  bool prune = true;
  bool allow_incomplete = false;  // a search that meets a bound warns, and does not fail
};

// The simulator's own choices that have no useful enumeration.
enum class Held : std::uint8_t { disk_latency, fault_strength, torn_write };
constexpr auto spellings(Held /*tag*/) { return spelt("disk_latency", "fault_strength", "torn_write"); }

enum class ExploreEnd : std::uint8_t { interrupted, exhausted, runs, time };
constexpr auto spellings(ExploreEnd /*tag*/) { return spelt("interrupted", "exhausted", "runs", "time"); }

// A choice, and how many of its answers were tried.
struct PartlyTried {
  std::string stream, label;
  std::uint64_t tried = 0, count = 0;
};

// What an enumeration has met, and what it has left out.
struct ExploreReach {
  std::int64_t deepest = 0;        // the most choices in a run, as `depth` counts them
  std::int64_t interruptions = 0;  // the runs that had one
  EnumMap<Held, bool> held;
  std::vector<PartlyTried> narrowed;  // ranges that were too wide; the widest of each stream and label
  std::int64_t open_choices = 0;      // those of the last run that have answers left
  std::optional<PartlyTried> first_open;
};

struct Exploration {
  ExploreBounds bounds;
  RunSettings settings;  // with the scenario's own faults

  ExploreEnd end = ExploreEnd::interrupted;
  std::int64_t runs = 0;    // played to their end
  std::int64_t pruned = 0;  // stopped at a state that an earlier run had reached
  ExploreReach reach;

  bool is_too_deep() const { return reach.deepest > bounds.depth; }
  bool has_met_a_bound() const { return end != ExploreEnd::interrupted && !is_complete(); }
  bool is_complete() const {
    return end == ExploreEnd::exhausted && !is_too_deep() && reach.narrowed.empty();
  }
};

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
