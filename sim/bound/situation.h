#pragma once

#include <functional>

#include "sim/bound/demand.h"

namespace levelsim::bound {

// A scene that may be in memory, and what may be happening to it.
struct Role {
  const Scene* scene;
  Demand demand;
  bool loads = false, rises = false, falls = false;
  bool gone = false;  // it has just been unloaded, so it costs nothing in this frame
};

// A stretch of a run in which only some scenes can move. Every frame lies in one.
struct Situation {
  enum class Kind : std::uint8_t { boot, end_of_boot, play, level_comes, level_goes };

  Kind kind = Kind::play;
  LevelId current, other;  // `other` comes or goes
  std::vector<Role> roles;
  bool self_contained = false;  // an activation that is under way began in this same situation
};

void for_each_situation(const Setup& setup, const Table<SceneId, Demand>& demands,
                        const std::function<void(const Situation&)>& visit);

std::string describe(const Situation& situation, const World& world);

}  // namespace levelsim::bound
