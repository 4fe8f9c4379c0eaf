#pragma once

#include "levelsim/port.h"

namespace levelsim::core {

// One tick as the manager's parts see it: the time, where commands go, and when they want the next.
class Turn {
 public:
  Turn(const Tick& current, Commands& out) : tick(current), commands(out), first_command(out.size()) {}

  template <class What>
  void command(const What& what) {
    commands.emplace_back(what);
  }

  void wake_next_frame() { due_ = Time{}; }
  void wake_at(Time time) { due_ = earliest(due_, time); }
  void wake_at(GameTime time) { wake_at(real_time_of(time)); }
  void wake_for_routine(GameTime time) { routine_ = earliest(routine_, real_time_of(time)); }
  Wake wake() const { return {earliest(due_, routine_), due_ == never && routine_ != never}; }

  const Tick& tick;
  Commands& commands;
  const std::size_t first_command;  // those before it are not this tick's

 private:
  // The end of a pause brings a tick anyway.
  Time real_time_of(GameTime time) const { return tick.paused ? never : tick.now + (time - tick.game_now); }

  Time due_ = never, routine_ = never;
};

}  // namespace levelsim::core
