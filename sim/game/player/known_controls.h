#pragma once

#include <map>

#include "sim/game/protocol.h"

namespace levelsim::game {

// How inputs move one kind of player.
struct Gait {
  // To the camera's right and left, and both ways across that. Empty where no input leads.
  std::array<std::string, 4> moves;
  std::string jump;
  Point up;  // where a jump leads
  int lessons = 0;

  bool can_walk() const { return moves != decltype(moves){}; }
  bool uses(const std::string& input) const { return std::ranges::count(moves, input) > 0; }
};

// What came of using a control in calm play.
struct Effect {
  enum class Kind : std::uint8_t { unknown, none, change, transition, quit };

  Kind kind = Kind::unknown;
  std::string then_input;  // a trigger that does nothing until this is sent
  bool needs_placing = false;
  std::optional<std::int64_t> frames_to_scene_change;  // as after a fade
};

// What calm play has taught the player. It guides the search, and no finding rests on it.
struct KnownControls {
  // A trigger that was not tried is taken to do as those do whose names differ from its own only in digits.
  Effect effect_of(const Control& control) const;
  void record(const Control& control, const Effect& effect);
  // Null if there is no player, or no input is known to move it.
  const Gait* gait_of(const View& view) const;

  std::map<std::string, Effect> effects, trigger_families;
  std::map<std::string, Gait> gaits;  // by PlayerView::key
};

// What a control's name suggests. Only the order of trying depends on these.
bool sounds_like_start(const Control& control);
bool sounds_like_exit(const Control& trigger);
bool sounds_like_quit(const Control& control);
bool sounds_like_resume(const Control& control);
bool sounds_like_confirm(const Control& input);
bool sounds_like_direction(const Control& input);
bool sounds_like_jump(const Control& input);

}  // namespace levelsim::game
