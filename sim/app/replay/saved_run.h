#pragma once

#include "sim/app/campaign/playing.h"
#include "sim/app/replay/replay_file.h"
#include "sim/search/tally.h"
#include "sim/search/workers/pool.h"

namespace levelsim {

// A replay file made ready to play: its scenario under its own overrides and faults, and then the options'.
class SavedRun {
 public:
  // `linked` is a driver of the calling program's own. Throws InputError.
  SavedRun(std::string path, Replay replay, const PlayOptions& options,
           std::shared_ptr<const ForeignDriver> linked = nullptr);

  struct Played {
    Tally tally;                      // of the one run; empty if it was interrupted
    std::optional<Finding> recurred;  // the finding that it was saved for, as it is now
    std::string misfit;               // how the choices failed to fit, if they did
  };
  // In a worker. `index` is what the run's record gets.
  Played play(std::int64_t index) const;

  // What `replay` reports of it, without a story.
  ScenarioResult result_of(const Played& played) const;

  const std::string& path() const { return path_; }
  const Replay& replay() const { return replay_; }
  const ScenarioRunner& runner() const { return runner_; }
  const PlayOptions& options() const { return options_; }
  PoolOptions pool() const { return pool_for(options_); }
  const std::string& repeat_command() const { return repeat_; }

 private:
  // A sentence for each input that is not as it was.
  std::vector<std::string> changed_inputs(const Played& played) const;

  std::string path_, repeat_;
  Replay replay_;
  PlayOptions options_;  // with the replay's settings under those that were given
  ScenarioRunner runner_;
};

// Finds the replay files that are in a scenario's folder and name it, reading each folder once.
class ReplayFinder {
 public:
  // In order of name.
  std::vector<SavedRun> beside(const std::string& scenario, const PlayOptions& options,
                               const std::shared_ptr<const ForeignDriver>& linked);

 private:
  std::map<std::string, std::map<std::string, Replay>> folders_;
};

// Plays each example again, in workers, and tells the story of its finding, whether or not that turns up.
// After an interruption some may be empty.
std::vector<Story> tell_stories(const Runner& runner, const std::vector<Example>& examples, PoolOptions pool);

}  // namespace levelsim
