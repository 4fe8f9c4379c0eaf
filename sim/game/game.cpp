#include "sim/game/game.h"

#include <fnmatch.h>

namespace levelsim::game {

Game::Game(std::shared_ptr<const Engine> its_engine, Platform its_platform, GameSettings its_settings)
    : engine(std::move(its_engine)), platform(std::move(its_platform)), settings(std::move(its_settings)) {
  platform.frame.spread = 0s;  // it says nothing about the game's loading
  for (const std::string& file : engine->scenes()) world.scenes.add({.name = file});
}

SceneId Game::scene(std::string_view file) const {
  const std::vector<std::string>& files = engine->scenes();
  const auto found = std::lower_bound(files.begin(), files.end(), file);
  return found != files.end() && *found == file ? SceneId(static_cast<std::size_t>(found - files.begin()))
                                                : SceneId();
}

bool Game::leaves_alone(const Control& control) const {
  const std::string object = control.path.substr(control.path.rfind('/') + 1);
  return std::ranges::any_of(settings.leave_alone, [&](const std::string& pattern) {
    const auto matches = [&](const std::string& text) {
      return fnmatch(pattern.c_str(), text.c_str(), FNM_CASEFOLD) == 0;
    };
    return matches(control.name) || matches(object) || matches(control.path);
  });
}

}  // namespace levelsim::game
