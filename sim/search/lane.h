#pragma once

#include <memory>

#include "sim/model/random_choices.h"
#include "sim/search/runner.h"

namespace levelsim {

struct Tally;

// Run `i` of a campaign belongs to lane `i % lane_count`. A search learns only from the earlier runs of its
// own lane, which stays with one shard and one job, so how the work is shared out changes no result.
inline constexpr int lane_count = 64;

// The search in one lane. It lives in a worker, which calls `choices`, plays the run, then calls `learn`.
class Lane {
 public:
  virtual ~Lane() = default;

  virtual std::unique_ptr<ChoiceSource> choices(std::uint64_t seed) = 0;
  // Whether the choices of the run that was just played were RandomChoices of its seed, which then repeats
  // it.
  virtual bool follows_seed() const { return false; }
  // Receives each event of the run.
  virtual EventObserver observer() { return {}; }
  virtual BranchObserver branch_observer() { return {}; }
  virtual void learn(const RunOutcome& /*outcome*/) {}
  // After `learn`, adds what only this search knows.
  virtual void report(Tally& /*tally*/) {}
};

class RandomLane final : public Lane {
 public:
  std::unique_ptr<ChoiceSource> choices(std::uint64_t seed) override {
    return std::make_unique<RandomChoices>(seed);
  }
  bool follows_seed() const override { return true; }
};

// A steering lane's first runs are plain seeded ones.
inline constexpr int plain_runs_before_steering = 4;
inline constexpr int first_steered_run = plain_runs_before_steering * lane_count;  // of a campaign

// Whether a campaign that goes deep plays this run, if it has `jobs` jobs and the run's lane is at `place`
// among those of its shard. Once steering begins each job keeps to one lane, which learns from all its runs.
constexpr bool is_played_in_depth(std::int64_t index, std::size_t place, std::size_t jobs) {
  return index < first_steered_run || place < jobs;
}

// A lane that spends up to half of its runs on timing actions for moments that none has met, and on going on
// from where an earlier run saw something rare.
// It suits CampaignPlan::make_lane.
std::unique_ptr<Lane> make_steering_lane(int lane = 0);

}  // namespace levelsim
