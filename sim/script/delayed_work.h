#pragma once

#include <set>

#include "sim/runtime/simulation.h"

namespace levelsim::script {

// Follows one task of the game's own code from what set it going, through its timers, to what it then does.
// It tells that as `delayed` events, from which a check finds work that has outlived its owner.
class DelayedWork {
 public:
  DelayedWork() = default;
  // At `since` the task began, or was woken by the state of the game and so knew that state.
  explicit DelayedWork(Time since) : since_(since) {}

  // `wait` is the same for each wait at one line that is reached by the same calls.
  void wait_on_timer(const void* wait) {
    has_waited_ = true;
    recurs_ = (!timers_.insert(wait).second && !effects_.empty()) || recurs_;
  }
  // The task has done `effect`, whose `who`, `where` and `since` are filled in here.
  void take_effect(Simulation& host, Name who, std::string_view where, ev::Delayed effect) {
    // Which participants a restart with tags is for is known to them alone.
    if (!has_waited_ || recurs_ || host.progress().last_tagged_restart() >= since_) return;
    effect.who = who_ = who;
    effect.where = host.names().intern(where);
    effect.since = since_;
    recurs_ = !effects_.emplace(effect.where, effect.player, effect.scene).second;
    if (!recurs_) host.note(effect);
  }
  // The task has returned, or gone back to waiting for its cue. Settling ends loops, and so proves nothing.
  void end(Simulation& host) const {
    if (!effects_.empty() && !recurs_ && !host.is_settling()) host.note(ev::DelayedEnded{who_, since_});
  }

  bool has_waited_through(std::optional<Time> time) const { return has_waited_ && !recurs_ && time > since_; }

 private:
  Time since_;
  Name who_;
  bool has_waited_ = false;
  bool recurs_ = false;  // it acts in a loop, as a clock or an autosave does
  std::set<const void*> timers_;
  std::set<std::tuple<Name, Name, SceneId>> effects_;  // each by its line, player and scene
};

}  // namespace levelsim::script
