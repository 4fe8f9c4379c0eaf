#pragma once

#include "sim/search/climb/extremes.h"
#include "sim/search/climb/mutation.h"
#include "sim/search/lane.h"
#include "sim/search/shrink/shrink.h"
#include "sim/search/workers/pool.h"

namespace levelsim {

// A climb goes further in few long lanes than in many short ones.
inline constexpr int climb_lanes = 8;

// A lane that keeps its highest run for each peak, and mostly plays variations of those.
class ClimbLane final : public Lane {
 public:
  explicit ClimbLane(const Setup& setup) : setup_(setup) {}

  std::unique_ptr<ChoiceSource> choices(std::uint64_t seed) override;
  bool follows_seed() const override { return !mutant_; }
  EventObserver observer() override;
  void learn(const RunOutcome& outcome) override;
  void report(Tally& tally) override;

 private:
  class WatchedChoices;
  struct Candidate {
    std::int64_t score = 0;
    Tapes tapes;
    std::vector<Time> times;    // of each draw
    std::vector<Time> moments;  // at which the run may have reached that score

    Parent as_parent(Generator& random) const;
  };

  Mutant next_mutant(Generator& random);
  const Candidate& pick_candidate(Generator& random) const;
  void learn_reset_candidate(const RunOutcome& outcome);

  const Setup& setup_;
  std::map<Peak, Candidate> candidates_;
  std::optional<Candidate> reset_candidate_;  // the run whose frame would be costliest if resets fell in it
  int aims_left_ = 0;                         // tries left to time resets for that frame
  ResetDelays delays_;
  Extremes news_;
  std::int64_t runs_ = 0;

  // The state of the latest run.
  std::uint64_t seed_ = 0;
  std::optional<Mutant> mutant_;
  RunWatcher watcher_;
  std::optional<ResetFrameFinder> reset_finder_;
  Time now_;
  std::vector<Time> times_;
};

// A short run that is exactly as bad as the worst that was found.
struct ShortenedRun {
  RunRecord run;
  Statistics statistics;
  Time at;  // when the run is at its worst; for a lead, no earlier than that
};

// Shrinks each peak's best run in worker processes. After an interruption each is as short as it had become.
std::map<Peak, ShortenedRun> shorten_best_runs(const Runner& runner, const Extremes& extremes,
                                               PoolOptions pool);

}  // namespace levelsim
