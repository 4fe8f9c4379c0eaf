#pragma once

#include "sim/search/runner.h"

namespace levelsim {

// Whether a campaign plays this run twice. Neither jobs nor shards have a say, and the command that repeats
// one seed plays it twice as well.
bool is_sampled_for_rerun(const Runner& runner, std::uint64_t seed, std::int64_t index);

// Plays the run, and then its recording. The outcome is the first's, with a finding if their events differ.
RunOutcome run_twice(const Runner& runner, ChoiceSource& choices, RunExtras extras);

// If an injected fault seems to explain any of the outcome's findings, plays its recording with no fault.
// What that run finds as well was not the fault's doing, and so is a finding with no excuse.
void try_without_faults(const Runner& runner, RunOutcome& outcome);

// Drops what is written to standard error meanwhile, for a run that has been heard before.
class Hush {
 public:
  Hush();
  ~Hush();
  Hush(const Hush&) = delete;
  Hush& operator=(const Hush&) = delete;

 private:
  int saved_;
};

}  // namespace levelsim
