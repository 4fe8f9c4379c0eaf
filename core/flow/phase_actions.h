#pragma once

#include "flow/levels.h"
#include "flow/phase_barrier.h"

namespace levelsim::core {

// Why a transition or a restart cannot go on.
enum class Trouble : std::uint8_t { none, load_failed, timed_out };

// What the world needs from boot onwards: persistent scenes as active and, with `load_everything`, all others
// as loaded.
std::vector<SceneNeed> permanent_needs(const Atlas& atlas);

// What one machine does in each phase, and when that work is done. The caller decides which phase comes next.
class PhaseActions {
 public:
  PhaseActions(const Atlas& atlas, PhaseBarrier& phases, Levels& levels, Streaming& streaming,
               PlayerTracker& tracker)
      : atlas_(atlas),
        world_(atlas.world()),
        phases_(phases),
        levels_(levels),
        streaming_(streaming),
        tracker_(tracker) {}

  // Boot takes three calls, in order: the announcement, the place to start in, and the world's permanent
  // needs.
  void begin_boot(TickContext& context);
  void start_in(LevelId level, std::optional<Point> offset, TickContext& context);
  void start_in(SceneId scene, TickContext& context);
  void hold_world(TickContext& context);

  // A transition to the current level reloads it. The level unloads in transition.pre, so that every machine
  // has let go of it before any reads it again, and it comes back in whichever phase follows.
  void begin_transition(LevelId level, Tags tags, TickContext& context);
  // Begins any later phase. A request that is called off still ends by way of its last phase, which tidies
  // up.
  void begin(Phase phase, Tags tags, TickContext& context);
  // The level that boot or the running transition is for.
  LevelId incoming() const { return incoming_; }
  void leave_levels(TickContext& context);
  // Streaming stays on the wait list of restart.main while scenes are left to reset.
  void set_resetting(bool resetting) { resetting_ = resetting; }

  // Called after each update of the levels. Puts the players back once a reloaded level is complete.
  void follow_reload(TickContext& context);
  bool is_reloading() const { return reload_ != Reload::none; }

  // Opens or closes streaming's wait, and applies the timeout. After trouble the wait list is empty.
  Trouble watch(TickContext& context);
  bool is_done() const { return !phases_.awaits_participants() && !phases_.awaits_streaming(); }

 private:
  enum class Reload : std::uint8_t { none, unloading, loading };

  void load_again(TickContext& context);
  bool is_old_level_gone(TickContext& context);
  bool is_streaming_done(TickContext& context);
  Trouble watch_timeout(TickContext& context);

  const Atlas& atlas_;
  const World& world_;
  PhaseBarrier& phases_;
  Levels& levels_;
  Streaming& streaming_;
  PlayerTracker& tracker_;
  bool resetting_ = false;
  bool has_swept_ = false;  // in this transition.post
  Reload reload_ = Reload::none;
  LevelId incoming_;
  LevelId outgoing_;  // the level that transition.post will unload
  std::vector<SceneId> awaited_at_boot_;
};

}  // namespace levelsim::core
