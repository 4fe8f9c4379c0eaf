#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "sim/model/coverage.h"
#include "sim/model/events.h"
#include "sim/model/finding.h"

namespace levelsim {

struct CostlyFrame {
  Time at;
  Duration cost{};
  std::vector<Cause> causes;  // dearest first
};

// Frames of the boot phase, and those behind a loading screen, count in none of these.
struct FrameStats {
  std::map<Duration, std::int64_t> histogram;  // cost to number of frames, exact
  std::int64_t over_budget = 0;
  CostlyFrame worst;                                     // the first of the costliest
  std::int64_t volume_tests = 0, most_volume_tests = 0;  // in all frames, and in one
  Duration volume_test_time{};                           // in all frames
};

// The least time by which a scene was active before a player walked into it; negative if it was late.
struct Lead {
  Duration time{};
  SceneId scene;
};

// A remote player's machine in one run.
struct MachineResult {
  std::string platform;
  Duration budget{};
  FrameStats frames;
  Bytes peak_memory;
};

// Whether a task's wait ever ended: by its "file.lua:line", and then by the call and its callers' lines, so
// that one wait does not answer for another on its line or in the same helper.
using WaitsEnded = std::map<std::string, std::map<std::string, bool>>;

// What the checks make of one run. Frames and memory are the host's, but for those in `machines`.
struct RunResult {
  std::vector<Finding> findings;  // one for each identity
  // Findings that an injected fault seems to explain. One stands if the same run has it without the faults.
  // Those that are marked `injected` are known to have been struck.
  std::vector<Finding> excused;
  std::map<std::string, bool> sometimes;  // whether each name held; `unreached` is decided for a campaign
  std::uint64_t digest = 0;               // of every event
  Duration simulated{};
  std::int64_t steps = 0;  // actions and injected faults
  FrameStats frames;
  Bytes peak_memory;
  std::optional<Lead> least_lead;
  Duration boot_time{}, longest_transition{};
  std::map<std::string, Duration> load_times;  // by level: the longest time behind its loading screen
  std::int64_t faults = 0;                     // injected
  RunCoverage coverage;
  std::map<std::string, MachineResult> machines;  // by the name of the remote player
  EnumMap<Fault, bool> opportunities;             // whether each fault had a chance to strike
  WaitsEnded waits;
  bool roamed = false;
  std::set<FindingKind> not_applied;  // checks that could not judge this run
  std::set<std::string> sources;      // files that the script read while it ran, as remote players' platforms
  std::optional<GameCoverage> game;   // of a real game
};

}  // namespace levelsim
