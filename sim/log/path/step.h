#pragma once

#include <string>

#include "levelsim/geometry.h"
#include "sim/model/enum_names.h"

namespace levelsim::logs {

// One thing that a log's players did. Each verb is a function of the scenario that plays it again.
struct PathStep {
  // clang-format off
  enum class Verb : std::uint8_t {
    join, walk, door, teleport, fast_travel, respawn, arrived, look, die, leave,
    transition, restart, ready, power_cut, enable_volume, disable_volume, finish,
  };
  // clang-format on

  Time time;
  Verb verb;
  std::string name;         // of a player, a level or a volume
  std::optional<Point> at;  // as authored, so without its level's offset
  LevelId level;
  SceneId scene;  // which gives the space, in a world that has several
  double speed = 0;
};

constexpr auto spellings(PathStep::Verb /*tag*/) {
  return spelt("join", "walk", "door", "teleport", "fast_travel", "respawn", "arrived", "look", "die",
               "leave", "transition", "restart", "ready", "power_cut", "enable_volume", "disable_volume",
               "finish");
}

}  // namespace levelsim::logs
