#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "levelsim/world.h"
#include "sim/model/run_result.h"
#include "sim/report/result/coverage.h"

namespace levelsim {

// Results hold names, not ids, so that they can be read and merged without the world.
struct NamedCause {
  std::string scene;  // empty for work that belongs to no scene
  WorkKind work = WorkKind::base;
  std::int64_t count = 0;
  Duration cost{};
};

struct WorstFrame {
  Duration cost{};
  std::uint64_t seed = 0;
  Time at;
  std::vector<NamedCause> causes;  // dearest first
};

struct LeastLead {
  Duration time{};
  std::uint64_t seed = 0;
  std::string scene;
};

// The frames and memory of a remote player's machine.
struct MachineStatistics {
  std::string platform;
  Duration budget{};
  std::map<Duration, std::int64_t> frame_costs;
  std::int64_t frames_over_budget = 0;
  std::optional<WorstFrame> worst_frame;
  Bytes peak_memory;

  void add(const MachineStatistics& other);

  std::int64_t frames() const;
  Duration frame_percentile(int percent) const;
  Duration worst_cost() const { return worst_frame ? worst_frame->cost : Duration{}; }
};

// What any number of runs add up to. The order of adding changes nothing: ties go to the lower seed.
struct Statistics {
  std::int64_t runs = 0;
  std::chrono::microseconds simulated{};  // nanoseconds would overflow in a day of fuzzing
  std::uint64_t digest = 0;               // the sum of the runs' digests
  std::map<Duration, std::int64_t> frame_costs;
  std::int64_t frames_over_budget = 0;
  std::optional<WorstFrame> worst_frame;
  std::int64_t volume_tests = 0, most_volume_tests = 0;
  Duration volume_test_time{};
  Bytes peak_memory;
  std::optional<LeastLead> least_lead;
  Duration longest_boot{}, longest_transition{};
  std::map<std::string, Duration> load_times;  // by level: the longest time behind its loading screen
  std::int64_t steps = 0, faults = 0;
  std::map<std::string, bool> sometimes;
  CoverageTotals coverage;
  std::map<std::string, MachineStatistics> machines;  // by remote player; the figures above are the host's
  EnumMap<Fault, bool> opportunities;                 // whether each fault had one
  WaitsEnded waits;
  bool roamed = false;
  std::set<FindingKind> not_applied;  // checks that could not judge some run
  std::set<std::string> sources;      // files that the script read while it ran
  std::optional<GameCoverage> game;   // of a real game

  void add(const Statistics& other);

  std::int64_t frames() const;
  // The least cost that at least `percent` in a hundred frames stay within; zero without frames.
  Duration frame_percentile(int percent) const;
  Duration worst_cost() const { return worst_frame ? worst_frame->cost : Duration{}; }
};

Statistics statistics_of(const RunResult& run_result, std::uint64_t seed, const World& world);

}  // namespace levelsim
