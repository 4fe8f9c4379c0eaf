#pragma once

// How the climb varies a recorded run: at random, or by timing a restart and a restore.

#include "sim/model/events.h"
#include "sim/model/setup.h"
#include "sim/search/tape/tape_player.h"

namespace levelsim {

// A recorded run, and the point in it that made it worth keeping.
struct Parent {
  const Tapes& tapes;
  std::size_t focus;  // how many draws had been made by then
};

struct Mutant {
  Tapes tapes;
  bool goes_on = true;  // past the end of the tapes, choices are random; otherwise they are the tamest
};

// A variation of `parent`, most often in the draws shortly before its focus. It may take steps from `donor`.
Mutant mutate(const Parent& parent, const Parent& donor, Generator& random);

// Drops the draws made long after `focus`, which did not help and take time to play.
void cut_after_focus(Tapes& tapes, std::size_t focus);

// The latest time seen between the request for a restart or a restore and the frame with its resets.
struct ResetDelays {
  Duration restart{}, restore{};
};

// Chance seldom puts a restart's and a restore's resets in a frame that is costly already, so the climb times
// them. This finds in one run's events the frame that would be costliest if both kinds of reset fell in it.
class ResetFrameFinder {
 public:
  // Keeps `delays` up to date.
  ResetFrameFinder(const Setup& setup, ResetDelays& delays)
      : setup_(setup), delays_(delays), worked_on_(setup.world.scenes.size()) {}

  void on(const Event& event);
  void on_stream(std::string_view name, Time now);

  // What the target frame would cost with both. Zero unless the run left its restarts and restores to
  // `sim:roam`, with any action allowed.
  Duration potential() const { return potential_; }
  Time target() const { return target_; }

 private:
  void note_scene(SceneId scene, bool worked_on);
  void note_frames(const ev::Frames& frames);

  const Setup& setup_;
  ResetDelays& delays_;
  Table<SceneId, bool> worked_on_;
  std::int64_t objects_ = 0;  // in the scenes that have begun to activate
  Phase phase_ = Phase::boot;
  Time restart_began_, restore_asked_;
  Time in_reach_from_ = never;
  Duration potential_{};
  Time target_;
};

struct Aim {
  Time target;
  ResetDelays delays;
  Duration frame;
};

// Rewrites what the roaming game does shortly before the target. `times` has the time of each draw.
Mutant aim_resets(const Parent& parent, std::span<const Time> times, const Aim& aim, Generator& random);

}  // namespace levelsim
