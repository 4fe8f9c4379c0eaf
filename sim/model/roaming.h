#pragma once

#include <optional>
#include <vector>

#include "sim/model/enum_names.h"

namespace levelsim {

// clang-format off
enum class RoamAction : std::uint8_t {
  walk, sprint, dither, turn_back, stop, regroup, teleport, fast_travel, carry, die, leave, pause, save, transition, restart,
  kick, quit, shutdown, mark, look, leave_dead, mash, door,
};
// clang-format on
constexpr auto spellings(RoamAction /*tag*/) {
  return spelt("walk", "sprint", "dither", "turn_back", "stop", "regroup", "teleport", "fast_travel", "carry",
               "die", "leave", "pause", "save", "transition", "restart", "kick", "quit", "shutdown", "mark",
               "look", "leave_dead", "mash", "door");
}

// What --players and --actions put in the place of every roam's own values.
struct RoamOverrides {
  static constexpr int max_players = 1024;

  std::optional<int> players;
  std::vector<RoamAction> actions;  // empty: the roam's own

  bool operator==(const RoamOverrides&) const = default;
};

}  // namespace levelsim
