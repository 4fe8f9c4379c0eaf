#pragma once

#include <deque>

#include "flow/levels.h"
#include "flow/phases.h"
#include "save/persistence.h"

namespace levelsim::core {

// Boot, transitions and restarts: which phase follows which, and what streaming does in each.
class Flow {
 public:
  Flow(const Atlas& atlas, Phases& phases, Levels& levels, Streamer& streamer, Tracker& tracker,
       Persistence& persistence);

  void on(const in::TransitionRequested& requested) {
    asked_.push_back({requested.request, requested.level});
  }
  void on(const in::RestartRequested& requested) {
    asked_.push_back({requested.request, {}, requested.tags});
  }
  void update(Turn& turn);

 private:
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
  bool is_streaming_done(Turn& turn);
  void watch_streaming(Turn& turn);
  void watch_timeout(Turn& turn);
  void call_off(Outcome outcome, std::string_view reason, WaitEnd how, Turn& turn);
  void advance(Turn& turn);
  void begin_post(Turn& turn);
  void reset_scenes(Turn& turn);
  void finish(Turn& turn);

  const Atlas& atlas_;
  const World& world_;
  Phases& phases_;
  Levels& levels_;
  Streamer& streamer_;
  Tracker& tracker_;
  Persistence& persistence_;
  bool holds_start_ = false, interrupting_ = false;
  Job running_;
  LevelId outgoing_;  // the level that transition.post will unload
  std::vector<Job> asked_;
  std::deque<Job> queue_;
  std::vector<RequestId> overtaken_;  // under Overlap::allow
  std::vector<SceneId> awaited_at_boot_;
};

}  // namespace levelsim::core
