#pragma once

#include "sim/check/game/game_state.h"

namespace levelsim::check {

// What a real game does when loads end quickly and nothing is pressed until all is at rest. It is to the
// checks of a game what the world file is to the others: whatever happens here is taken to be meant.
class CalmPlay {
 public:
  void begin_run();
  void learn(const Event& event, const Names& names);

  // These take a GameState::place.

  // Whether calm play always moves on from there by itself, as from a loading screen.
  bool passes_through(const std::string& place) const {
    return left_.contains(place) && !stayed_.contains(place);
  }
  bool has_left_unasked(const std::string& place) const { return left_.contains(place); }
  bool takes_steps_in(const std::string& place) const { return stayed_.contains(place); }
  bool has_player_in(const std::string& place) const { return played_.contains(place); }
  bool ends_in(const std::string& place, Obstacle obstacle) const {
    return dead_ends_.contains({place, obstacle});
  }

  // Whether a shader with these values is what hides a change of scene.
  bool is_opaque(const std::string& object, const std::string& look) const {
    return opaque_looks_.contains({object, look}) && !clear_looks_.contains({object, look});
  }
  // Whether that object has covered the screen and then let it be seen again.
  bool lifts(const std::string& cover) const { return lifted_.contains(cover); }
  // Whether copies of the level are made together, as for a pool.
  bool stacks(const std::string& file) const { return stacked_.contains(file); }
  // Not counting those that a new level brings to one who is there already.
  std::int64_t most_copies(const std::string& player) const;

  // The levels that come and go under a main scene, and have ground.
  const std::vector<GameLevel>& streamed_under(const std::string& main) const;
  // Whether the player has stood on that level at rest, and never there without it.
  bool relies_on(const std::string& main, const GameLevel& level) const;
  // Whether the player stands well inside the level's ground, with neither it nor a stand-in for it there.
  bool lacks(const Stance& stance, const GameLevel& level) const;

 private:
  using Look = std::pair<std::string, std::string>;  // an object and its shader's values
  struct Shader {
    std::string look, look_at_rest;
    Time since;
  };

  void learn_levels(const Event& event);
  void note_streamed(const GameLevel& level);
  bool is_fixture(const std::string& main, const GameLevel& level) const;

  std::set<std::string> left_, stayed_, played_, stacked_, authored_, lifted_;
  std::set<std::pair<std::string, Obstacle>> dead_ends_;
  std::set<Look> opaque_looks_, clear_looks_;
  std::map<std::string, std::int64_t> player_copies_;
  std::map<std::string, std::vector<GameLevel>> streamed_;
  std::vector<Stance> rests_;

  // Of the run that is being learnt.
  GameState state_;
  std::map<std::string, Shader> shaders_;
  bool has_stepped_here_ = false;
  Time here_since_;
};

}  // namespace levelsim::check
