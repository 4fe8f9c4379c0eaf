#pragma once

#include <deque>

#include "flow/stages.h"
#include "save/persistence.h"

namespace levelsim::core {

// Boot, transitions and restarts on a machine that decides for itself: which phase follows which.
class Flow {
 public:
  Flow(const Atlas& atlas, Stages& stages, Phases& phases, Levels& levels, Streamer& streamer,
       Tracker& tracker, Persistence& persistence);

  void on(const in::TransitionRequested& requested) {
    asked_.push_back({requested.request, requested.level});
  }
  void on(const in::RestartRequested& requested) {
    asked_.push_back({requested.request, {}, requested.tags});
  }
  void update(Turn& turn) {
    if (!is_idle()) take_turn(turn);
  }
  bool is_idle() const {
    return phases_.current() == Phase::ready && asked_.empty() && queue_.empty() && !holds_start_;
  }

  // A client cannot finish the current phase.
  void fail_remotely(Trouble trouble) { remote_trouble_ = trouble; }
  void note_remote_player() { has_remote_player_ = true; }
  bool is_called_off() const { return running_.outcome != Outcome::done; }

 private:
  void take_turn(Turn& turn);
  struct Job {
    RequestId request;
    LevelId level;  // none: a restart
    Tags tags;
    Outcome outcome = Outcome::done;
    std::string_view reason;
  };

  void boot(Turn& turn);
  void take_requests(Turn& turn);
  // False if the job was refused.
  bool start(const Job& job, Turn& turn);
  void call_off(Outcome outcome, std::string_view reason, Turn& turn);
  void advance(Turn& turn);
  void reset_scenes(Turn& turn);
  void finish(Turn& turn);

  const Atlas& atlas_;
  const World& world_;
  Stages& stages_;
  Phases& phases_;
  Levels& levels_;
  Streamer& streamer_;
  Tracker& tracker_;
  Persistence& persistence_;
  bool holds_start_ = false, interrupting_ = false, has_remote_player_ = false;
  Trouble remote_trouble_ = Trouble::none;
  Job running_;
  std::vector<Job> asked_;
  std::deque<Job> queue_;
  std::vector<SceneId> unreset_;      // what restart.main has yet to reset
  std::vector<RequestId> overtaken_;  // under Overlap::allow
};

}  // namespace levelsim::core
