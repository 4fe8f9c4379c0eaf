#pragma once

#include "sim/search/climb/aim.h"
#include "sim/search/climb/lookout.h"
#include "sim/search/lane.h"

namespace levelsim {

// A climb goes further in few long lanes than in many short ones.
inline constexpr int climb_lanes = 8;

// Keeps its highest run for each peak, and mostly plays variations of those.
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
  struct Foothold {
    std::int64_t height = 0;
    Tapes tapes;
    std::vector<Time> times;    // of its draws
    std::vector<Time> moments;  // at which it may have reached that height

    Parent as_parent(Generator& dice) const;
  };

  Mutant next_mutant(Generator& dice);
  const Foothold& pick_foothold(Generator& dice) const;
  void learn_promise(const RunOutcome& outcome);

  const Setup& setup_;
  std::map<Peak, Foothold> footholds_;
  std::optional<Foothold> promising_;  // the run whose frame would be dearest if resets fell in it
  int aims_left_ = 0;                  // at that frame
  ResetDelays delays_;
  Extremes news_;
  std::int64_t runs_ = 0;

  // Of the latest run.
  std::uint64_t seed_ = 0;
  std::optional<Mutant> mutant_;
  Lookout lookout_;
  std::optional<Spotter> spotter_;
  Time now_;
  std::vector<Time> times_;
};

}  // namespace levelsim
