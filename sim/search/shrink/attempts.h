#pragma once

#include <set>
#include <span>

#include "sim/search/shrink/shrink.h"

namespace levelsim {

// Tries edits of the simplest example so far, within the limits.
class Attempts {
 public:
  Attempts(const Runner& runner, Example example, const ShrinkLimits& limits, const ShrinkHooks& hooks)
      : runner_(runner), best_(std::move(example)), left_(limits), hooks_(hooks) {}

  const Example& best() const { return best_; }
  const Tapes& tapes() const { return best_.run.tapes; }
  std::vector<std::string> streams() const;
  // The best example's tape, which is empty if it has none. An improvement invalidates the reference.
  const Tape& tape(std::string_view stream) const;

  // Plays the candidate. If the finding is still there and the run is simpler, that run's own recording
  // becomes the best, and the answer is true.
  bool offer(const Tapes& candidate);
  // The same for the best tapes with one stream edited.
  bool offer(std::string_view stream, const std::function<void(std::vector<Draw>&)>& edit);

  // How many draws the stream had in the run of the latest offer; SIZE_MAX if that was not played.
  std::size_t latest_size(std::string_view stream) const;
  std::int64_t improvements() const { return improvements_; }
  bool may_continue() const { return left_.runs > 0 && left_.work > 0; }

 private:
  const Runner& runner_;
  Example best_;
  ShrinkLimits left_;
  const ShrinkHooks& hooks_;
  std::set<std::uint64_t> tried_;
  std::optional<Tapes> latest_;
  std::int64_t improvements_ = 0;
};

// The draws of a stream of `tapes`, which is added if it is missing.
std::vector<Draw>& draws_of(Tapes& tapes, std::string_view stream);

}  // namespace levelsim

// Each pass offers one kind of edit of one stream, for as long as that helps.

namespace levelsim {

void empty_stream(Attempts& attempts, const std::string& stream);
void cut_tail(Attempts& attempts, const std::string& stream);
// Blocks of marked steps: alone, with what other streams drew meanwhile, or leaving their wait behind.
void delete_steps(Attempts& attempts, const std::string& stream);
// Blocks of adjacent draws, where no marks say what belongs together.
void delete_draws(Attempts& attempts, const std::string& stream);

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
