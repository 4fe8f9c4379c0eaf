#pragma once

#include <deque>

#include "flow/phase_actions.h"
#include "save/persistence.h"

namespace levelsim::core {

// Boot, transitions and restarts on a machine that decides for itself: which phase follows which.
class TransitionManager {
 public:
  TransitionManager(const Atlas& atlas, PhaseActions& actions, PhaseBarrier& phases, Levels& levels,
                    Streaming& streaming, PlayerTracker& tracker, Persistence& persistence);

  void on(const in::TransitionRequested& requested) {
    asked_.push_back({requested.request, requested.level});
  }
  void on(const in::RestartRequested& requested) {
    asked_.push_back({requested.request, {}, requested.tags});
  }
  void update(TickContext& context);
  Violation validate() const;

  // A client cannot finish the current phase.
  void fail_remotely(Trouble trouble) { remote_trouble_ = trouble; }
  void note_remote_player() { has_remote_player_ = true; }
  bool is_called_off() const { return running_.outcome != Outcome::done; }

 private:
  struct Job {
    RequestId request;
    LevelId level;  // none: a restart
    Tags tags;
    Outcome outcome = Outcome::done;
    std::string_view reason;
  };

  bool is_idle() const;
  void boot(TickContext& context);
  void take_requests(TickContext& context);
  void start(const Job& job, TickContext& context);
  void call_off(Outcome outcome, std::string_view reason, TickContext& context);
  void advance(TickContext& context);
  void reset_scenes(TickContext& context);
  void finish(TickContext& context);

  const Atlas& atlas_;
  const World& world_;
  PhaseActions& actions_;
  PhaseBarrier& phases_;
  Levels& levels_;
  Streaming& streaming_;
  PlayerTracker& tracker_;
  Persistence& persistence_;
  bool holds_start_ = false, interrupting_ = false, has_remote_player_ = false;
  Trouble remote_trouble_ = Trouble::none;
  Job running_;
  std::vector<Job> asked_;
  std::deque<Job> queue_;
  std::vector<RequestId> overtaken_;  // requests that a later one replaced, under Overlap::allow
};

}  // namespace levelsim::core
