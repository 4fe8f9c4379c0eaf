#include "sim/game/player/way_out.h"

namespace levelsim::game {
namespace {

class WayOut {
 public:
  explicit WayOut(Player& player) : player_(player), session_(player.session()) {}

  std::optional<Obstacle> search(Duration patience) {
    const std::optional<Obstacle> first = obstacle();
    if (!first) return std::nullopt;
    if (!try_everything() || !wait_and_confirm(patience)) return std::nullopt;
    // Buttons may have come meanwhile.
    if (patience > 0s && !try_everything()) return std::nullopt;
    const std::optional<Obstacle> last = obstacle();
    // The tries themselves may have left the game paused.
    return last == Obstacle::paused || last == Obstacle::frozen ? first : last;
  }

 private:
  static constexpr int most_tries = 120;

  std::optional<Obstacle> obstacle() {
    if (const std::optional<Obstacle> seen = session_.obstacle()) return seen;
    const Gait* gait = player_.known().gait_of(session_.view());
    // Further buttons mean a menu, a shop or a battle, which may take any number of presses.
    if (gait == nullptr || player_.was_only_placed() || session_.view().buttons > player_.buttons_in_play())
      return std::nullopt;
    const std::int64_t jumps = session_.counts().jumps;
    for (const std::string& move : gait->moves) {
      if (!move.empty() && (player_.try_moving(move).first != Point() || session_.counts().jumps != jumps))
        return std::nullopt;
    }
    return session_.obstacle().value_or(Obstacle::immobile);
  }

  // Each control twice, since one may undo another. False if that got out, or there were too many.
  bool try_everything() {
    std::map<std::string, int> tries;
    for (int count = 0; count < most_tries; ++count) {
      const std::vector<Control> controls = session_.controls();
      const Gait* gait = player_.known().gait_of(session_.view());
      const auto rank = [&](const Control& control) {
        const bool is_useless = control.kind == ControlKind::trigger ||
                                (gait != nullptr && gait->uses(control.name)) ||
                                player_.known().effect_of(control).kind == Effect::Kind::quit;
        return std::tuple(is_useless ? 2 : tries[control.key], sounds_like_quit(control), control.kind,
                          !sounds_like_resume(control));
      };
      const auto next = std::ranges::min_element(controls, {}, rank);
      if (next == controls.end() || std::get<0>(rank(*next)) >= 2) return true;
      ++tries[next->key];
      if (!try_one(*next)) return false;
    }
    return false;
  }

  // A dialogue or a cutscene ends by itself, or after many presses. False if it did.
  bool wait_and_confirm(Duration patience) {
    for (const Duration end = session_.elapsed() + patience; session_.elapsed() < end;) {
      for (const Control& control : session_.controls()) {
        if (control.kind == ControlKind::input && sounds_like_confirm(control) && !try_one(control, false))
          return false;
      }
      session_.wait(500ms, {}, 500ms);
      if (!obstacle()) return false;
    }
    return true;
  }

  // False if it got out.
  bool try_one(const Control& control, bool tries_moving = true) {
    const std::int64_t changes = session_.counts().changes;
    session_.emit(ev::Tried{session_.name(control.name)});
    session_.ignore_quit_for(3s);
    player_.use(control);
    session_.wait(300ms, {}, 300ms);
    if (session_.counts().changes != changes) {
      session_.wait(
          10s, [&] { return session_.is_at_rest(); }, 200ms);
    } else if (!tries_moving) {
      return true;
    }
    return obstacle().has_value();
  }

  Player& player_;
  Session& session_;
};

}  // namespace

std::optional<Obstacle> look_for_way_out(Player& player, Duration patience) {
  return WayOut(player).search(patience);
}

void settle(Player& player, Duration patience) {
  Session& session = player.session();
  player.hold_only({});
  session.settle();
  session.wait(
      30s, [&] { return session.is_at_rest(); }, 200ms);
  // Long enough for a second copy to count as lasting.
  session.wait(1s, {}, 500ms);
  if (session.obstacle() == Obstacle::waiting &&
      session.calm().ends_in(session.state().place(), Obstacle::waiting))
    return;
  const std::optional<Obstacle> obstacle = look_for_way_out(player, patience);
  if (!obstacle) return;

  const View& view = session.view();
  std::string object, where, doubt;
  if (const Cover* cover = session.opaque_cover(); cover != nullptr && obstacle == Obstacle::covered) {
    object = cover->path;
    where = cover->where;
    // What is modelled is enough to lift a cover that calm play lifts.
    if (!session.calm().lifts(cover->path)) doubt = cover->doubt;
  }
  if (obstacle == Obstacle::frozen) where = view.frozen_at;
  if (obstacle == Obstacle::paused) where = view.paused_at;
  if (obstacle == Obstacle::immobile && view.player) {
    object = view.player->path;
    doubt = view.player->doubt;
  }
  session.emit(ev::Stuck{*obstacle, session.name(object), session.name(where), session.name(doubt)});
}

}  // namespace levelsim::game
