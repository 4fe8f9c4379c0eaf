#pragma once

#include <algorithm>

#include "levelsim/port.h"

namespace levelsim::core {

// What a system's validator returns: the invariant that does not hold, or nothing. Builds without NDEBUG run
// every validator at the end of every tick.
using Violation = std::string_view;

// One tick as the manager's systems see it: the time, the command buffer, and when the next tick is due.
class TickContext {
 public:
  TickContext(const Tick& current, Commands& out) : tick(current), commands(out), first_command(out.size()) {}

  template <class What>
  void command(const What& what) {
    commands.emplace_back(what);
  }

  void wake_next_frame() { due_ = Time{}; }
  void wake_at(Time time) { due_ = std::min(due_, time); }
  void wake_at(GameTime time) { wake_at(real_time_of(time)); }
  void wake_for_routine(GameTime time) { routine_ = std::min(routine_, real_time_of(time)); }
  // Adds the wake time of an external driver that shares this tick.
  void wake_for(Wake other) {
    Time& time = other.routine ? routine_ : due_;
    time = std::min(time, other.at);
  }
  Wake wake() const { return {std::min(due_, routine_), due_ == never && routine_ != never}; }

  const Tick& tick;
  Commands& commands;
  const std::size_t first_command;  // the index of this tick's first command

 private:
  // The end of a pause brings a tick anyway.
  Time real_time_of(GameTime time) const { return tick.paused ? never : tick.now + (time - tick.game_now); }

  Time due_ = never, routine_ = never;
};

// Calls the system's `on` for this kind of input. Returns false if the system has none.
template <class System, class What>
bool deliver(System& system, const What& input, TickContext& context) {
  if constexpr (requires { system.on(input, context); }) {
    system.on(input, context);
    return true;
  } else if constexpr (requires { system.on(input); }) {
    system.on(input);
    return true;
  } else {
    return false;
  }
}

}  // namespace levelsim::core
