#include "sim/game/player/gait_lesson.h"

#include "sim/game/player/way_out.h"

namespace levelsim::game {
namespace {

// Holds each input for a moment.
class GaitLesson {
 public:
  GaitLesson(Player& player, Gait& gait) : player_(player), session_(player.session()), gait_(gait) {}

  void take(const std::vector<Control>& controls) {
    ++gait_.lessons;
    const auto try_all = [&](const auto& is_wanted) {
      for (const Control& control : controls) {
        if (control.kind == ControlKind::input && !gait_.uses(control.name) && is_wanted(control))
          try_input(control);
      }
    };
    // Twice, since a wall may have been in the way.
    for (int round = 0; round < 2 && std::ranges::count(gait_.moves, "") > 0; ++round)
      try_all(sounds_like_direction);
    if (!gait_.can_walk())
      try_all([](const Control& input) { return !sounds_like_direction(input) && !sounds_like_quit(input); });
    try_all(sounds_like_jump);
    if (gait_.can_walk() && gait_.jump.empty() && gait_.moves[3].empty())
      try_all([](const Control& input) { return input.uses_focus; });
  }

 private:
  void try_input(const Control& input) {
    if (session_.obstacle() && look_for_way_out(player_, 0s)) return;
    if (!session_.view().player) return;
    const PlayerView body = *session_.view().player;
    const std::int64_t jumps = session_.counts().jumps;
    session_.emit(ev::Tried{session_.name(input.name)});
    const auto [first, last] = player_.try_moving(input.name);
    if (first == Point() || session_.counts().jumps != jumps) return;

    const int up = body.is_3d ? 2 : 1;
    const bool rises = std::abs(first[up]) > length(first) * 0.8;
    if (rises && (body.is_3d || sounds_like_jump(input) || dot(first, last) < dot(first, first) / 2)) {
      gait_.jump = input.name;
      gait_.up = {};
      gait_.up[up] = first[up] > 0 ? 1 : -1;
      return;
    }
    for (std::size_t i = 0; i < gait_.moves.size(); ++i) {
      if (gait_.moves.at(i).empty() && dot(first, player_.direction(i)) > length(first) * 0.7) {
        gait_.moves.at(i) = input.name;
        return;
      }
    }
  }

  Player& player_;
  Session& session_;
  Gait& gait_;
};

}  // namespace

void learn_gait(Player& player, KnownControls& known) {
  constexpr int most_lessons = 4;
  Session& session = player.session();
  if (!session.view().player || session.obstacle()) return;
  Gait& gait = known.gaits[session.view().player->key];
  // Moves come in pairs, so an odd one out was held against a wall.
  if (gait.can_walk() ? gait.lessons >= 2 || std::ranges::count(gait.moves, "") % 2 == 0
                      : gait.lessons >= most_lessons)
    return;
  GaitLesson(player, gait).take(session.controls());
  session.wait_for_rest();
}

}  // namespace levelsim::game
