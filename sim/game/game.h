#pragma once

#include "levelsim/world.h"
#include "sim/game/engine.h"

namespace levelsim::game {

// What the user can say about a game. With none of it, conventions apply.
struct GameSettings {
  std::string player;                    // its name, group, class or path
  std::vector<std::string> leave_alone;  // patterns with * and ?, for the text, name or path of a control

  bool operator==(const GameSettings&) const = default;
};

// A real game on a platform.
struct Game {
  Game(std::shared_ptr<const Engine> its_engine, Platform its_platform, GameSettings its_settings);

  // None for a scene that is not the game's own.
  SceneId scene(std::string_view file) const;
  bool leaves_alone(const Control& control) const;

  std::shared_ptr<const Engine> engine;
  Platform platform;
  GameSettings settings;
  World world;  // it only names the scenes, for events and reports
};

}  // namespace levelsim::game
