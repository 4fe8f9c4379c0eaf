#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "levelsim/phase.h"
#include "levelsim/units.h"

namespace levelsim {

// How activation or teardown is spread over frames. All scenes share one frame's allowance.
struct Slicing {
  enum class Mode : std::uint8_t { all_at_once, per_frame, budget };

  Mode mode = Mode::all_at_once;
  std::int64_t per_frame = 0;  // at most this many of each kind
  Duration budget{};
  std::int64_t batch = 1;  // objects done between two looks at the clock
};

struct Hysteresis {
  enum class Form : std::uint8_t {
    after,         // this long since the scene was last needed
    min_interval,  // this long since the scene's previous unload request
  };

  Form form = Form::after;
  Duration time = 2s;
};

// When unused assets are swept. Any that are set apply together; with none, never.
struct SweepPolicy {
  bool after_unload = false;
  std::optional<Duration> every;   // game time; even with nothing to free
  std::optional<Duration> quiet;   // once nothing has been in flight for this long and there is garbage
  std::optional<double> pressure;  // once there is garbage and this share of the ceiling is in use
};

// How far around a player scenes are wanted. `activate` is at most `load`.
template <class Distance>
struct Reach {
  Distance load{}, activate{};
};

struct StreamingSettings {
  Slicing activation;
  std::optional<Slicing> teardown;  // none: teardown takes what activation leaves of its allowance
  std::int64_t collider_group = 0;  // one group a frame; 0: colliders come with their objects
  Hysteresis unload;
  Reach<int> neighbours{1, 1};  // steps through neighbours and portals
  Reach<double> radius;         // world units to a scene's bounds; 0: off
  bool load_everything = false;
  int retries = 2;  // further reads after one has failed
  SweepPolicy sweep;
};

struct FlowSettings {
  enum class OnTimeout : std::uint8_t { skip, abort };
  // What becomes of a request during another transition or restart. The last two are the unguarded
  // forms: `drop` forgets it, and `allow` starts it over the one that is running.
  enum class Overlap : std::uint8_t { queue, refuse, interrupt, drop, allow };

  std::optional<Duration> timeout = 30s;  // for each phase
  OnTimeout on_timeout = OnTimeout::skip;
  Overlap overlap = Overlap::queue;
  Duration post_pause{};  // the least length of transition.post, on the timeout's clock
  std::int64_t reset_per_frame =
      0;  // objects that a restart or a restore resets in a frame, by whole scenes; 0: all
  // Levels replace one another behind a screen, which hides restarts too. They stay where they were authored.
  bool loading_screen = false;

  // True if a long frame in this phase is time spent loading, and no hitch.
  constexpr bool is_load_time(Phase phase) const {
    return phase == Phase::boot || (loading_screen && phase != Phase::ready);
  }
};

struct PlacementSettings {
  enum class Direction : std::uint8_t { plus_x, minus_x, plus_y, minus_y };

  Direction direction = Direction::plus_y;
  double padding = 0;
};

struct SaveSettings {
  int keep = 3;  // earlier saves that a slot holds beside its newest
};

// Switching a guard off models a game that lacks it.
struct Guards {
  bool hold_ground = true;          // a player needs the scene it stands in
  bool wait_for_ground = true;      // an arriving player is held until its ground is active
  bool swept_gates = true;          // a gate crossed between two frames counts
  bool teleport_needs = true;       // an arrival gets the switcher needs of a walk from the start
  bool bodies_last = true;          // bodies wake last and sleep first, all in one frame
  bool urgent_first = true;         // the scene nearest to a player is served first
  bool never_hold = true;           // no scene waits in a single queue for its activation
  bool make_room = true;            // a read that does not fit waits while memory can still be freed
  bool report_failures = true;      // whoever waits for a scene is told that its load has failed
  bool adopt_objects = true;        // a persistent object belongs to where it is, not where it came from
  bool named_tickets = true;        // a report closes its own ticket; off, the wait list is a counter
  bool release_departed = true;     // a participant that is gone is not waited for
  bool real_time_timeout = true;    // the timeout runs on during a pause
  bool keep_unloaded_state = true;  // a scene's state outlives its unloading
  bool save_checksum = true;        // a damaged save is recognised and passed over
  bool save_flush = true;           // a save reaches the disk before it is renamed
  bool save_verify = true;          // a write that fell short does not replace a good save
  bool keep_early_reports = true;   // a client's report counts even if the host is still loading
  bool hold_for_loaders = true;     // the host holds what a client is loading, not only what it has loaded
  bool agree_on_failure = true;     // clients are told when a transition is called off
  bool end_session = true;          // a load that ends after its session is dropped
  bool hold_messages = true;        // a client keeps a scene's state until the scene is there
  bool hold_objects = true;         // a client spawns an object only once its scene is there
  bool stamp_messages = true;       // a client's change from before a restart or restore is dropped
  bool list_before_call = true;     // a participant is on the wait list before it can report
};

// What the engine's loader does whatever the game wants.
struct EngineRules {
  // What an unload leaves in memory until a sweep.
  enum class Garbage : std::uint8_t { nothing, assets, scenes };

  std::string name = "generic";
  bool cancels_loads = true;
  bool single_queue = false;            // loads and unloads go one at a time, and a held scene blocks them
  bool blocking_waits_for_all = false;  // a blocking load also waits for every other read
  bool disable_pass = false;            // sliced activation starts by disabling every object
  bool soft_budgets = false;            // the clock is read after a batch, so a frame overshoots
  bool one_at_a_time = false;           // one scene is being added and one removed, each to its end
  bool volumes_keep_scenes = false;     // all volumes disabled, or the first one `block`: never unloaded
  bool restamps_unloads = false;        // `min_interval` restarts each interval while a scene is unwanted
  Garbage garbage = Garbage::assets;
  std::optional<Duration> load_budget;  // main-thread time a frame for finishing reads; none: no limit
};

}  // namespace levelsim
