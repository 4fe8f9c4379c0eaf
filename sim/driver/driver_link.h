#pragma once

#include "sim/driver/driver_host.h"
#include "sim/runtime/host.h"

namespace levelsim::foreign {

// What the driver's instances in one run have done and cost.
struct DriverStats {
  using Stopwatch = std::chrono::steady_clock;

  // Throws Failure once the run has taken more real time than `limit`.
  void check_time() const;

  Duration limit = Duration::max();
  Stopwatch::time_point start = Stopwatch::now();
  std::optional<Failure> failure;  // that ends the run, if it could not be thrown when it arose
  Time now;                        // of the latest frame that was played
  std::int64_t ticks = 0, processes = 0, round_trips = 0;
};

// The way to one instance of a foreign driver, in this process or in another.
class DriverLink {
 public:
  virtual ~DriverLink() = default;

  // All that the machine's GameView is told, for a link whose driver has a view of its own.
  virtual void hear(const Tick& /*tick*/, std::span<const Input> /*inputs*/) {}
  virtual void note(std::span<const Command> /*commands*/) {}

  // As `tick_while_idle`. Counts its ticks in the stats, and throws Failure.
  virtual Wake tick(IdleFrames& frames, std::span<const Input> inputs, Commands& commands) = 0;
};

// Ticks the driver in the current frame with the inputs, and then in each of the frames that it asks for,
// until it gives a command other than a repeated need. `frames` is left at the last tick, also if that
// throws. `commands` and the result are that tick's.
template <class BeforeTick>
Wake tick_while_idle(Driver& driver, DriverHost& host, IdleFrames& frames, std::span<const Input> inputs,
                     Commands& commands, const BeforeTick& before_tick) {
  const auto is_repeat = [&host](const Command& command) {
    const auto* need = std::get_if<cmd::Need>(&command);
    return need != nullptr && host.reasons.is_repeat(*need);
  };
  while (true) {
    before_tick();
    commands.clear();
    host.view.move_to(frames.tick.now);
    const Wake wake = driver.tick(frames.tick, std::exchange(inputs, {}), commands);
    if (commands.size() > host.most_commands())
      throw misuse("flood", "more than " + std::to_string(host.most_commands()) + " commands in one tick");
    // A wake that turns routine may let the run end, which only the frame loop can tell.
    if (std::exchange(host.was_routine, wake.routine) != wake.routine) return wake;
    if (!std::ranges::all_of(commands, is_repeat)) return wake;
    if (!frames.move_to(std::max(wake.at, frames.tick.now + 1ns))) return wake;
  }
}

}  // namespace levelsim::foreign
