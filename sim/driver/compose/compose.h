#pragma once

// Each of these takes a checked driver that does a part of core's work, and gives one that does more of it.

#include "sim/driver/desk.h"

namespace levelsim::foreign {

// A world in which core wants nothing of streaming but levels, ground and what is there from boot.
World without_streaming(World world);

// For a driver that only streams. Core's own needs reach it as those of scripts. `bare` is the atlas of the
// world without streaming.
std::unique_ptr<Driver> with_core_transitions(std::unique_ptr<Driver> streaming, const Atlas& bare,
                                              const Desk& desk);
// For a driver that only runs transitions. Its needs are orders to core's streaming.
std::unique_ptr<Driver> with_core_streaming(std::unique_ptr<Driver> transitions, const Desk& desk);
// Saves, the state of scenes, and persistent objects.
std::unique_ptr<Driver> with_core_saves(std::unique_ptr<Driver> driver, const Desk& desk);
// Until the driver states a need itself, all that it reads counts as needed.
std::unique_ptr<Driver> with_implied_reasons(std::unique_ptr<Driver> driver, const Desk& desk);

// Hands an input to a part of core, and says whether that takes such inputs.
template <class Part, class What, class Turn>
bool hand_to(Part& part, const What& input, Turn& turn) {
  constexpr bool with_turn = requires { part.on(input, turn); }
  , alone = requires { part.on(input); };
  if constexpr (with_turn) part.on(input, turn);
  if constexpr (alone) part.on(input);
  return with_turn || alone;
}

// The next tick of two parts that share their ticks.
inline Wake sooner(Wake a, Wake b) {
  const auto is_idle = [](Wake wake) { return wake.routine || wake.at == never; };
  const Time at = std::min(a.at, b.at);
  return {at, at != never && is_idle(a) && is_idle(b)};
}

}  // namespace levelsim::foreign
