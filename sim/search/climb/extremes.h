#pragma once

#include <set>

#include "sim/model/run_result.h"
#include "sim/search/tape/tapes.h"

namespace levelsim {

// What a climb drives to its worst.
enum class Peak : std::uint8_t { frame, memory, lead };
constexpr auto spellings(Peak /*tag*/) { return spelt("frame", "memory", "lead"); }

// A run's score for a peak. Higher is worse: nanoseconds, bytes, and nanoseconds of lateness. None if the run
// has no such figure.
std::optional<std::int64_t> score_of(Peak peak, const RunResult& run_result);

// The run with the highest score for one peak.
struct BestRun {
  std::int64_t score = 0;
  std::uint64_t seed = 0;
  Tapes tapes;
};

// The worst of any number of runs. The order of adding changes nothing: ties go to the lower seed.
struct Extremes {
  std::map<Peak, BestRun> best_runs;
  int players = 0;            // the most that were in the game at once
  bool holds_scenes = false;  // by sim:need

  void add(Extremes other);
};

// Reads from one run's events what its RunResult does not say.
class RunWatcher {
 public:
  void on(const Event& event);

  int most_players() const { return most_players_; }
  bool holds_scenes() const { return holds_scenes_; }
  // The times at which the run reached a peak. A lead may have several, since a RunResult names only the
  // scene.
  std::vector<Time> moments_of(Peak peak, const RunResult& run_result) const;

 private:
  std::set<Name> players_;
  int most_players_ = 0;
  bool holds_scenes_ = false;
  Bytes most_memory_;
  Time most_memory_at_;
  std::vector<std::pair<SceneId, Time>> activations_;
};

}  // namespace levelsim
