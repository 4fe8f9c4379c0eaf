#pragma once

#include "sim/game/player/known_controls.h"
#include "sim/game/session.h"

namespace levelsim::game {

// One thing that the player did, with what it takes to do it again calmly.
struct Deed {
  enum class Kind : std::uint8_t { use, walk_to, call };

  Kind kind = Kind::use;
  Control control;
  Point at;
  Order call;
};

// The player's hands. The body moves by the game's own inputs, so it keeps the game's speed and walls.
class Player {
 public:
  enum class WalkEnd : std::uint8_t { arrived, blocked, interrupted };

  Player(Session& session, const KnownControls& known) : session_(session), known_(known) {}

  // Each of these is a step of the story.

  // A button or an input.
  void press(const Control& control);
  void hold(const Control& input, Duration time);
  // Stops just inside, or with `to_centre` goes on.
  WalkEnd walk_into(const Control& trigger, bool to_centre = false);
  // Leaves towards one of Gait's four directions, or with none the way that the player came.
  WalkEnd walk_out(const Control& trigger, std::optional<std::size_t> direction, bool comes_back);
  // To where the latest walk began.
  WalkEnd walk_back();
  WalkEnd walk_to(Point at, std::string_view what, Duration limit = longest_walk);
  WalkEnd wander(std::size_t direction, Duration time);
  // For a trigger that walking does not reach. False, and no step, if there is no room beside it.
  bool place_beside(const Control& trigger);
  Answer call(Order call);

  // Walks into a trigger, or else waits for rest and starts from beside it. Returns whether it got there.
  bool reach(const Control& trigger, bool to_centre = false);

  // These are no steps.

  void use(const Control& control);
  void hold_only(const std::vector<std::string>& inputs);
  // Holds the input for a moment, and returns where the player first went and where it came to a stop.
  std::pair<Point, Point> try_moving(const std::string& input);

  Session& session() const { return session_; }
  const KnownControls& known() const { return known_; }
  const std::vector<Deed>& deeds() const { return deeds_; }
  bool can_walk_back() const { return walk_began_ && walk_began_->second == session_.counts().jumps; }
  // It may then be caught in a wall, through no fault of the game's.
  bool was_only_placed() const { return was_only_placed_; }
  // The buttons on the screen when the player last walked.
  std::int64_t buttons_in_play() const { return buttons_in_play_; }
  // One of Gait's four, in the world. There must be a player.
  Point direction(std::size_t index) const;

  bool has_roamed = false;

 private:
  static constexpr Duration longest_walk = 12s;

  void announce(GameStep step, std::string_view on, std::string_view key = {});
  WalkEnd walk(Point to, const std::function<bool()>& is_there, Duration limit = longest_walk);
  WalkEnd steer(const Gait& gait, Point to, const std::function<bool()>& is_there, Duration limit);
  WalkEnd enter(const Control& trigger, bool to_centre);
  std::vector<std::string> moves_towards(const Gait& gait, Point way) const;
  Point within_reach(const Gait& gait, Point way) const;

  Session& session_;
  const KnownControls& known_;
  std::vector<std::string> held_;
  std::vector<Deed> deeds_;
  std::int64_t last_step_ = 0, buttons_in_play_ = 0;
  std::optional<std::pair<Point, std::int64_t>> walk_began_;  // with the count of jumps
  bool was_only_placed_ = false;
};

}  // namespace levelsim::game
