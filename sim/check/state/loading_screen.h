#pragma once

#include "levelsim/world.h"
#include "sim/check/state/waits.h"

namespace levelsim::check {

// Which frames nobody sees as play: those of a boot, and those behind a loading screen.
class LoadingScreen {
 public:
  LoadingScreen(const World& world, const Clock& clock, const Waits& waits)
      : world_(world), clock_(clock), waits_(waits) {}

  // Whether a transition or a restart is going on behind it.
  bool is_up() const { return waits_.phase() != Phase::boot && world_.flow.is_load_time(waits_.phase()); }
  // The screen is still there in the frame in which the game becomes ready, as that has yet to be drawn.
  bool is_last_frame(const ev::Frames& frames) const {
    return frames.count == 1 && frames.start == taken_down_;
  }
  bool hides(const ev::Frames& frames) const {
    if (world_.flow.is_load_time(waits_.phase()) || is_last_frame(frames)) return true;
    // A save is loaded behind the screen too.
    return world_.flow.loading_screen &&
           std::ranges::count(frames.causes, WorkKind::restore, &Cause::work) > 0;
  }

  // Call before Waits hears of it.
  void on(const ev::PhaseBegan& e) {
    if (e.phase == Phase::ready && is_up()) taken_down_ = clock_.now;
  }

 private:
  const World& world_;
  const Clock& clock_;
  const Waits& waits_;
  std::optional<Time> taken_down_;
};

}  // namespace levelsim::check
