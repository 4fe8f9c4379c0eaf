#pragma once

#include "sim/search/steer/features.h"
#include "sim/search/steer/timing.h"
#include "sim/search/tape/tape_player.h"

namespace levelsim {

// One run of a steering lane: where its answers come from, and what it has shown. It follows `prefix` as far
// as that goes, and then answers as RandomChoices of the seed do.
class SteeredRun {
 public:
  SteeredRun(Tapes prefix, std::uint64_t seed, TimingMemory& memory);
  SteeredRun(const SteeredRun&) = delete;
  SteeredRun& operator=(const SteeredRun&) = delete;

  // Gives the run timed actions, as the timer is then told.
  ActionTimer& start_timer();
  // Has the roamers stop this long after the last timed action, which makes the rest of the run cheap.
  void stop_roaming_after(Duration delay) { aftermath_ = delay; }

  // After so many draws, questions of that label that have even odds get this answer.
  void keep_answer(const std::string& label, std::uint64_t value, std::size_t from_draw);

  // It must not outlive this.
  std::unique_ptr<ChoiceSource> choices();
  void on_event(const Event& event, const Names& names);
  void on_branch(std::uint64_t branch) { features_.on_branch(branch, situation_.now()); }

  FeatureFinder& features() { return features_; }
  Duration frame() const { return situation_.frame(); }
  bool could_time_actions() const { return static_cast<bool>(timed_stream_); }
  // Whether it gave an answer that is neither the prefix's nor the seed's.
  bool has_interfered() const { return has_interfered_; }

 private:
  class Choices;

  std::uint64_t answer(const Question& question);
  std::uint64_t answer_timed(const Question& question);
  std::optional<Time> next_timed_step(Time now);

  Tapes prefix_;
  TapePlayer player_;
  Generator generator_;
  TimingMemory& memory_;
  Situation situation_;
  FeatureFinder features_;
  std::optional<ActionTimer> timer_;
  std::optional<Duration> aftermath_;
  std::map<std::string, std::uint64_t, std::less<>> kept_answers_;
  std::size_t keeps_from_ = SIZE_MAX;
  StreamId timed_stream_;
  bool is_timers_turn_ = false;            // the next timed step is the timer's, and not the prefix's
  bool awaits_no_step_ = false;            // roaming has asked for the next timed step, and there was none
  std::optional<ActionTimer::Step> step_;  // the timer's step that is being taken
  bool has_interfered_ = false;
};

}  // namespace levelsim
