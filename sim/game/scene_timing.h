#pragma once

#include "sim/game/game.h"

namespace levelsim::game {

struct SceneTimings {
  std::vector<SceneMeasurement> measured;
  std::vector<std::string> left_out;  // they could not be loaded, or took the engine down
};

// Times the loading, adding and freeing of each scene inside the running game, on this machine.
SceneTimings time_scenes(const Game& game, const ProgressNote& progress);

}  // namespace levelsim::game
