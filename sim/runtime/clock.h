#pragma once

#include <vector>

#include "sim/runtime/machine/journal.h"

namespace levelsim {

// Real time, which is the start of the current frame, and game time, which stops while anyone pauses.
class Clock {
 public:
  explicit Clock(Journal& journal) : journal_(journal) {}

  Time now() const { return journal_.now(); }
  GameTime game_now() const { return game_now_; }
  bool is_paused() const { return !pausers_.empty(); }
  // When game time gets there if nothing changes.
  Time real_time_of(GameTime time) const { return is_paused() ? never : now() + (time - game_now_); }

  // Each says whether it changed anything: one name holds at most one pause.
  bool pause(const ev::Paused& pause);
  bool resume(Name who);
  // Ends the pauses that the game itself did not take.
  void end_story_pauses();
  void forget_pauses() { pausers_.clear(); }

  void advance(std::int64_t frames, Duration each) {
    if (now() > horizon) refuse_to_go_on();
    if (!is_paused()) game_now_ += frames * each;
    journal_.begin_frame(now() + frames * each, journal_.frame() + frames);
  }

 private:
  // Nanoseconds overflow after 292 years, and no single wait is longer than ten.
  static constexpr Time horizon{24h * 365 * 200};

  [[noreturn]] static void refuse_to_go_on();

  Journal& journal_;
  GameTime game_now_{};
  std::vector<ev::Paused> pausers_;
};

}  // namespace levelsim
