#pragma once

#include <set>
#include <span>

#include "sim/search/shrink/shrink.h"

namespace levelsim {

// A change of phase or of a scene's state. A step often matters by how long after one it comes.
struct Milestone {
  std::uint64_t what = 0;  // the same in every run
  Time time;
};

// When things happened in a run, as far as its first few thousands go.
struct Timeline {
  std::vector<Milestone> milestones;
  std::vector<Time> actions;
};

// Tries edits of the simplest example so far, within the limits.
class Attempts {
 public:
  Attempts(const Runner& runner, Example example, const ShrinkLimits& limits, const ShrinkHooks& hooks)
      : runner_(runner),
        best_(std::move(example)),
        whole_(best_),
        limits_(limits),
        left_(limits),
        hooks_(hooks) {}

  // Between these two calls each run stops soon after the moment of the best example's finding, so the best
  // example is only a guess. The first call cuts the run at the earliest such finding, and returns false if
  // none shows it. The second goes back to the simplest example that a whole run has shown.
  bool begin_partial_runs();
  void end_partial_runs();
  // Goes on from another example. `simplest` is kept.
  void start_again(Example example);

  const Example& simplest() const { return whole_; }
  const Tapes& tapes() const { return best_.run.tapes; }
  std::vector<std::string> streams() const;
  // The best example's tape, which is empty if it has none. An improvement invalidates the reference.
  const Tape& tape(std::string_view stream) const;

  // Plays the candidate. If the finding is still there and the run is simpler, that run's own recording
  // becomes the best, and the answer is true.
  bool offer(const Tapes& candidate);
  // The same, but a run that has as many steps is taken too, as a place from which to try further edits.
  bool offer_sideways(const Tapes& candidate);
  // The same for the best tapes with one stream edited.
  bool offer(std::string_view stream, const std::function<void(std::vector<Draw>&)>& edit);

  // How many draws the stream had in the run of the latest offer; SIZE_MAX if that was not played.
  std::size_t latest_size(std::string_view stream) const;
  // Of the best example, if it was played here, and of the latest offer, if that was played.
  const Timeline& timeline() const { return timeline_; }
  const Timeline& latest_timeline() const { return latest_timeline_; }
  std::int64_t steps() const { return best_.run.steps; }
  std::int64_t improvements() const { return improvements_; }
  bool may_continue() const { return left_.runs > reserve_.runs && left_.work > reserve_.work; }

 private:
  // Both return nothing if the run lacks the finding.
  std::optional<Example> play_if_new(const Tapes& candidate);
  std::optional<Example> play(const Tapes& candidate, Time until);
  void take_as_best(Example example);

  const Runner& runner_;
  Example best_, whole_;  // `whole_` is the best of those that were played to their end
  ShrinkLimits limits_, left_, reserve_{0, 0};
  const ShrinkHooks& hooks_;
  bool stops_early_ = false;
  bool was_partial_ = false;  // the latest run
  bool is_guess_ = false;     // `best_` is from a partial run
  std::set<std::uint64_t> tried_, tried_in_part_;
  std::optional<Tapes> latest_;
  Timeline timeline_, latest_timeline_;
  std::int64_t improvements_ = 0;
};

// The draws of a stream of `tapes`, which is added if it is missing.
std::vector<Draw>& draws_of(Tapes& tapes, std::string_view stream);

// Each pass offers one kind of edit, for as long as that helps.

// Makes all answers tame from some moment on, in every stream at once.
void cut_all_tails(Attempts& attempts);
void empty_stream(Attempts& attempts, const std::string& stream);
void cut_tail(Attempts& attempts, const std::string& stream);
// Blocks of marked steps: alone, with what other streams drew meanwhile, or leaving their wait behind.
void delete_steps(Attempts& attempts, const std::string& stream);
// Blocks of adjacent draws, where no marks say what belongs together.
void delete_draws(Attempts& attempts, const std::string& stream);

// Fixes every step at the time when it acted, so that a step can go without moving any other. If that
// fails for a single step, the later ones move along with the milestones that they follow. This and the next
// four do nothing to a run that did not say when its steps acted.
void delete_steps_at_fixed_times(Attempts& attempts);
// Puts off for ever the action of each stream's last step, for the sake of what comes before it, as a join.
void put_off_last_steps(Attempts& attempts);
// Replaces an action that takes several steps of the story by one of its parts.
void simplify_actions(Attempts& attempts);
// Tries a few edits at once, at random, to leave a story from which no single step can go.
void shake_steps(Attempts& attempts);
// Shortens the waits between the steps that have fixed times.
void close_gaps(Attempts& attempts);

// Keeps each draw in its place, as the draws of faults and jitter need.
void zero_draws(Attempts& attempts, const std::string& stream);
void lower_values(Attempts& attempts, const std::string& stream);
// Puts lower answers before higher ones of the same label.
void swap_values(Attempts& attempts, const std::string& stream);
// Hands the tape to an earlier stream of the same kind, as from the fourth player to the first.
void move_stream(Attempts& attempts, const std::string& stream);

// Whether a label comes twice with no mark between.
bool has_inner_loop(const Tape& tape);
// Removes the draws from `from` up to `to`, as far as there are any. A step that began there still begins.
void erase_draws(std::vector<Draw>& draws, std::size_t from, std::size_t to);

}  // namespace levelsim
