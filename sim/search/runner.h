#pragma once

#include <functional>
#include <map>

#include "levelsim/world.h"
#include "sim/model/run_result.h"
#include "sim/search/tape/tapes.h"

namespace levelsim {

using EventObserver = std::function<void(const Event&, const Names&)>;
// Told the first time that the run's Lua takes each of its branches, by a number that is the same in every
// run.
using BranchObserver = std::function<void(std::uint64_t)>;

struct RunExtras {
  EventObserver observer;
  std::string keep_saves_as;  // the name of its folder of real save files; without one they are removed
  bool twice = false;         // it is played again, and any difference is a finding
  std::optional<std::uint64_t> seed;  // the choices are RandomChoices of it, so long tapes may be dropped
  bool without_faults = false;        // no fault strikes, whatever the choices
  // A runner that can stop early plays only this far, and judges as if time had run out there. That is a
  // quick guess at what the whole run would find, and no verdict.
  Time until = never;
  BranchObserver branch_observer{};  // it makes Lua slower
};

struct RunOutcome {
  RunResult run_result;
  Tapes tapes;
  std::int64_t work = 0;    // a repeatable estimate of its cost, in which a microsecond is one or two
  bool is_partial = false;  // the run was stopped at RunExtras::until
};

constexpr std::int64_t work_of_instructions(std::int64_t lua_instructions) { return lua_instructions / 64; }

// One scenario under fixed settings: a function from choices to an outcome.
class Runner {
 public:
  virtual ~Runner() = default;

  RunOutcome run(ChoiceSource& choices, const RunExtras& extras = {}) const;
  virtual const World& world() const = 0;
  virtual bool has_foreign_driver() const { return false; }
  virtual bool can_stop_early() const { return false; }
  virtual bool has_real_game() const { return false; }

 private:
  // Fills in all but the tapes.
  virtual RunOutcome play_and_judge(ChoiceSource& choices, const RunExtras& extras) const = 0;
};

// Whether a campaign plays this run twice. Neither jobs nor shards have a say, and the command that repeats
// one seed plays it twice as well.
bool is_sampled_for_rerun(const Runner& runner, std::uint64_t seed, std::int64_t index);

// Plays the run, and then its recording. The outcome is the first's, with a finding if their events differ.
RunOutcome run_twice(const Runner& runner, ChoiceSource& choices, RunExtras extras);

// If an injected fault seems to explain any of the outcome's findings, plays its recording with no fault.
// What that run finds as well was not the fault's doing, and so is a finding with no excuse.
void try_without_faults(const Runner& runner, RunOutcome& outcome, Time until = never);

// Drops what is written to standard error meanwhile, for a run that has been heard before.
class SilenceStderr {
 public:
  SilenceStderr();
  ~SilenceStderr();
  SilenceStderr(const SilenceStderr&) = delete;
  SilenceStderr& operator=(const SilenceStderr&) = delete;

 private:
  int saved_;
};

}  // namespace levelsim
