#pragma once

// Chance seldom puts an action in the few frames that a race lasts. So a steered run watches its own events
// and times actions for them, which roaming then takes from its timed stream.

#include <deque>
#include <map>

#include "sim/model/random_choices.h"
#include "sim/model/roaming.h"
#include "sim/search/steer/situation.h"

namespace levelsim {

using ActionOdds = EnumMap<RoamAction, std::uint64_t>;

// What one lane has tried in all its runs.
class TimingMemory {
 public:
  TimingMemory() { allowed.values.fill(1); }

  // How often an action was timed for a moment of that hash. It saturates, and hashes may share a count.
  std::uint8_t& tries(std::uint64_t hash);
  // Frames from a moment, one more each time for the same action, and round again at the end of its stage.
  std::int64_t sweep(std::uint64_t kind, RoamAction action, Duration frame, Generator& generator);
  void note(const Stage& stage) { lengths_[stage.kind] = stage.length; }

  ActionOdds allowed;  // not zero for those that the latest roam could take

 private:
  std::vector<std::uint8_t> tries_;            // empty until it is needed
  std::map<std::uint64_t, Duration> lengths_;  // the latest, by the kind of moment that began the stage
  std::map<std::pair<std::uint64_t, RoamAction>, std::uint64_t> sweeps_;
};

// Decides on the timed actions of one run.
class ActionTimer {
 public:
  struct Step {
    Time at;  // a whole number of milliseconds
    RoamAction action = RoamAction::walk;
    SceneId target;            // none for one of the scenes that had a moment just before
    bool is_announced = true;  // roaming may already be waiting for it
  };

  ActionTimer(TimingMemory& memory, const Situation& situation, std::uint64_t seed);

  // Before the run: it times only these actions.
  void keep_to(const ActionOdds& odds) { odds_ = odds; }
  // Before the run: a few actions shortly before or after that time.
  void aim_at(Time time, Duration frame);
  // Before the run: up to `count` actions for moments from that time on, with gaps as long as `calm` says.
  void watch_from(Time time, std::uint64_t count, std::uint64_t calm);

  // Call it only while roaming waits for no timed step.
  void on(const Moment& moment);
  // The earliest step, or null. One that is new to roaming is never in the frame of `now` or before it.
  const Step* next(Time now);
  Step take();
  // From when it will add nothing more; `never` while that is open.
  Time done_at() const { return left_ == 0 && steps_.empty() ? last_ : never; }

 private:
  RoamAction draw_action();
  std::array<std::uint8_t*, 3> tries_of(const Moment& moment, RoamAction action);
  void add(Step step);

  TimingMemory& memory_;
  const Situation& situation_;
  Generator generator_;
  ActionOdds odds_;
  bool pauses_;  // it often pauses the game for an action
  Time from_ = never, last_;
  std::uint64_t left_ = 0, calm_ = 1;
  std::deque<Step> steps_;
};

}  // namespace levelsim
