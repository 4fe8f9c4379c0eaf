#pragma once

// A restart or a restore resets scenes in one frame. Chance seldom puts both in a frame that is dear
// already, so a climb looks for the frame that would be dearest with them, and then times them for it.

#include "sim/model/events.h"
#include "sim/model/setup.h"
#include "sim/search/climb/mutation.h"

namespace levelsim {

// From asking for each to the frame that pays for it, as last seen.
struct ResetDelays {
  Duration restart{}, restore{};
};

// Finds in one run's events the frame that would be dearest if both kinds of reset fell in it.
class Spotter {
 public:
  // Keeps `delays` up to date.
  Spotter(const Setup& setup, ResetDelays& delays)
      : setup_(setup), delays_(delays), worked_on_(setup.world.scenes.size()) {}

  void on(const Event& event);
  void on_stream(std::string_view name, Time now);

  // Zero unless the run left its restarts and restores to `sim:roam`, with any action allowed.
  Duration promise() const { return promise_; }
  Time target() const { return target_; }

 private:
  void note_scene(SceneId scene, bool worked_on);
  void note_frames(const ev::Frames& frames);

  const Setup& setup_;
  ResetDelays& delays_;
  Table<SceneId, bool> worked_on_;
  std::int64_t objects_ = 0;  // in those scenes
  Phase phase_ = Phase::boot;
  Time restart_began_, restore_asked_;
  Time in_reach_from_ = never;
  Duration promise_{};
  Time target_;
};

struct Aim {
  Time target;
  ResetDelays delays;
  Duration frame;
};

// Rewrites what the roaming game does shortly before the target. `times` has the time of each draw.
Mutant aim_resets(const Parent& parent, std::span<const Time> times, const Aim& aim, Generator& dice);

}  // namespace levelsim
