#pragma once

#include "flow/levels.h"
#include "flow/phases.h"

namespace levelsim::core {

// Why a transition or a restart cannot go on.
enum class Trouble : std::uint8_t { none, load_failed, timed_out };

// What one machine does in each phase, and when it has done it. Which phase comes next is not its business.
class Stages {
 public:
  Stages(const Atlas& atlas, Phases& phases, Levels& levels, Streamer& streamer, Tracker& tracker)
      : world_(atlas.world()),
        census_(atlas.census()),
        phases_(phases),
        levels_(levels),
        streamer_(streamer),
        tracker_(tracker) {}

  // Boot is the announcement, what it is told to start in, and then what the world always holds.
  void begin_boot(Turn& turn);
  void start_in(LevelId level, std::optional<Point> offset, Turn& turn);
  void start_in(SceneId scene, Turn& turn);
  void hold_world(Turn& turn);

  void begin_transition(LevelId level, Tags tags, Turn& turn);
  // Any later phase. What is called off still ends by way of its last phase, which tidies up.
  void begin(Phase phase, Tags tags, Turn& turn);
  // The level that boot or the running transition is for.
  LevelId incoming() const { return incoming_; }
  void leave_levels(Turn& turn);
  // Streaming stays on the wait list of restart.main while scenes are left to reset.
  void set_resetting(bool resetting) { resetting_ = resetting; }

  // Keeps streaming's wait true and minds the timeout. After trouble the wait list is empty.
  Trouble watch(Turn& turn);
  bool is_done() const { return !phases_.awaits_participants() && !phases_.awaits_streaming(); }

 private:
  bool is_streaming_done(Turn& turn);
  Trouble watch_timeout(Turn& turn);

  const World& world_;
  const Census& census_;
  Phases& phases_;
  Levels& levels_;
  Streamer& streamer_;
  Tracker& tracker_;
  bool resetting_ = false;
  LevelId incoming_;
  LevelId outgoing_;  // the level that transition.post will unload
  std::vector<SceneId> awaited_at_boot_;
};

}  // namespace levelsim::core
