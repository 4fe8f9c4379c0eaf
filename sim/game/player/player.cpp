#include "sim/game/player/player.h"

#include <utility>

namespace levelsim::game {
namespace {

constexpr Duration between_glances = 67ms;

Point level(Point way) { return {way.x, way.y, 0}; }

Point unit(Point way) { return length(way) > 0 ? way * (1 / length(way)) : way; }

// Spots from which it takes a step to get into a trigger, those on the player's side first. A door in a niche
// has none, so the last are in the trigger itself.
std::vector<Point> spots_beside(const Box& box, const PlayerView& player, bool is_side_view) {
  std::vector<Point> around;
  for (const double gap : {0.75, 1.5, 3.0}) {
    for (int axis = 0; axis < (is_side_view ? 1 : 2); ++axis) {
      const bool is_below = player.at[axis] < box.centre()[axis];
      for (const bool low_side : {is_below, !is_below}) {
        around.push_back(box.centre());
        around.back()[axis] =
            low_side ? box.min[axis] - gap * player.size[axis] : box.max[axis] + gap * player.size[axis];
      }
    }
  }
  around.push_back(box.centre());
  if (!is_side_view && !player.is_3d) return around;

  const int up = player.is_3d ? 2 : 1;
  const double half_height = 0.55 * player.size[up];
  std::vector<Point> spots;
  for (Point spot : around) {
    for (const double height : {box.centre()[up], box.max[up] - half_height, box.min[up] + half_height}) {
      spot[up] = height;
      spots.push_back(spot);
    }
  }
  return spots;
}

}  // namespace

void Player::announce(GameStep step, std::string_view on, std::string_view key) {
  session_.emit(ev::Played{step, session_.name(on), session_.name(key), session_.frame() - last_step_,
                           session_.is_at_rest()});
  last_step_ = session_.frame();
  session_.disturb();
}

void Player::press(const Control& control) {
  announce(control.kind == ControlKind::button ? GameStep::press : GameStep::send, control.name, control.key);
  deeds_.push_back({Deed::Kind::use, control});
  use(control);
}

void Player::hold(const Control& input, Duration time) {
  announce(GameStep::send, input.name, input.key);
  deeds_.push_back({Deed::Kind::use, input});
  hold_only({input.name});
  session_.wait(time);
  hold_only({});
  session_.disturb();
}

// It takes effect in the next frame. An input is held for that one frame.
void Player::use(const Control& control) {
  if (control.kind == ControlKind::button) {
    session_.order({.kind = Order::Kind::click, .id = control.id});
  } else {
    hold_only({control.name});
  }
  session_.wait(session_.frame_time());
  hold_only({});
}

void Player::hold_only(const std::vector<std::string>& inputs) {
  for (const std::string& input : held_) {
    if (std::ranges::count(inputs, input) == 0) session_.order({Order::Kind::release, input});
  }
  for (const std::string& input : inputs) {
    if (std::ranges::count(held_, input) == 0) session_.order({Order::Kind::hold, input});
  }
  held_ = inputs;
}

Answer Player::call(Order call) {
  announce(GameStep::call, call.name + "." + call.member);
  deeds_.push_back({.kind = Deed::Kind::call, .call = call});
  return session_.ask(std::move(call));
}

std::pair<Point, Point> Player::try_moving(const std::string& input) {
  if (!session_.view().player) return {};
  const PlayerView start = *session_.view().player;
  const std::int64_t jumps = session_.counts().jumps;
  Point first, last;
  const auto follow = [&] {
    if (session_.counts().jumps != jumps) return true;
    last = session_.view().player->at - start.at;
    last.z = std::max(last.z, 0.0);  // falling is not the input's doing
    if (first == Point() && length(last) > std::min(start.width(), usual_width(start.is_3d)) / 20)
      first = last;
    return false;
  };
  hold_only({input});
  session_.wait(300ms, follow, between_glances);
  hold_only({});
  for (int glance = 0; glance < 15 && first != Point(); ++glance) {
    const Point before = last;
    if (session_.wait(100ms, follow) || last == before) break;
  }
  session_.disturb();
  return {first, last};
}

Point Player::direction(std::size_t index) const {
  const Point right = unit(level(session_.view().player.value().right));
  return (index < 2 ? right : Point{-right.y, right.x}) * (index % 2 == 0 ? 1 : -1);
}

// The part of a way that the gait's moves can cover. In a side view that leaves out the height.
Point Player::within_reach(const Gait& gait, Point way) const {
  Point part;
  for (std::size_t i = 0; i < gait.moves.size(); ++i) {
    if (!gait.moves.at(i).empty()) part = part + direction(i) * std::max(dot(way, direction(i)), 0.0);
  }
  return part;
}

std::vector<std::string> Player::moves_towards(const Gait& gait, Point way) const {
  constexpr double sine_of_half_an_octant = 0.38;
  std::vector<std::string> inputs;
  for (std::size_t i = 0; i < gait.moves.size(); ++i) {
    if (!gait.moves.at(i).empty() && dot(unit(way), direction(i)) > sine_of_half_an_octant)
      inputs.push_back(gait.moves.at(i));
  }
  return inputs;
}

Player::WalkEnd Player::walk(Point to, const std::function<bool()>& is_there, Duration limit) {
  const Gait* gait = known_.gait_of(session_.view());
  if (gait == nullptr) return WalkEnd::blocked;
  const std::size_t entries = session_.entries().size();
  const std::int64_t jumps = session_.counts().jumps;
  const Point from = session_.view().player->at;

  const WalkEnd end = steer(*gait, to, is_there, limit);
  hold_only({});
  session_.disturb();
  for (const Session::Entry& entry : std::span(session_.entries()).subspan(entries))
    deeds_.push_back({Deed::Kind::use, entry.trigger, entry.at});
  if (session_.counts().jumps == jumps &&
      length(level(session_.view().player->at - from)) > session_.view().player->width() / 2) {
    deeds_.push_back({.kind = Deed::Kind::walk_to, .at = session_.view().player->at});
    walk_began_ = {from, jumps};
    was_only_placed_ = false;
    buttons_in_play_ = session_.view().buttons;
  }
  return end;
}

// Heads straight for the point. When that gets no nearer, it jumps, or steps aside to the left and right in
// turn.
Player::WalkEnd Player::steer(const Gait& gait, Point to, const std::function<bool()>& is_there,
                              Duration limit) {
  constexpr int most_detours = 3;
  const std::int64_t jumps = session_.counts().jumps;
  const Duration end = session_.elapsed() + limit;
  Duration progress_at = session_.elapsed(), detour_until{};
  double nearest = infinity, held_up_at = 0;
  int detours = 0, glances = 1;
  for (Point before = session_.view().player->at; session_.elapsed() < end;) {
    if (is_there && is_there()) return WalkEnd::arrived;
    const View& view = session_.view();
    if (session_.counts().jumps != jumps || view.is_paused || view.is_frozen) return WalkEnd::interrupted;
    const Duration now = session_.elapsed();
    const Point way = within_reach(gait, to - view.player->at);
    const double stride = length(level(view.player->at - std::exchange(before, view.player->at))) / glances;
    const bool is_near = length(way) < std::max(stride * 0.6, view.player->width() / 5);
    if (is_near && !is_there) return WalkEnd::arrived;

    // A fence may open when a load ends.
    if (length(way) < nearest - view.player->width() / 10 || !session_.state().loads.empty())
      progress_at = now;
    if (progress_at == now) nearest = std::min(nearest, length(way));
    if (nearest < held_up_at - 3 * view.player->width()) detours = 0;
    if (now > std::max(progress_at, detour_until) + 300ms) {
      held_up_at = nearest;
      if (++detours > most_detours) return WalkEnd::blocked;
      detour_until = now + 300ms * detours;
    }
    std::vector<std::string> inputs = moves_towards(gait, is_near ? Point() : way);
    if (now < detour_until) {
      const Point aside = within_reach(gait, Point{-way.y, way.x} * (detours % 2 == 0 ? 1 : -1));
      if (length(aside) > length(way) / 2) inputs = moves_towards(gait, aside + way * 0.5);
      if (!gait.jump.empty()) inputs.push_back(gait.jump);
    }
    hold_only(inputs);
    const auto has_news = [&, frame = session_.frame()] { return session_.frame() > frame; };
    // Far from the goal there is less to watch.
    glances = stride > 0 && length(way) > 6 * stride && now >= detour_until ? 3 : 1;
    session_.wait(glances * between_glances, has_news, glances * between_glances);
  }
  return WalkEnd::blocked;
}

Player::WalkEnd Player::enter(const Control& trigger, bool to_centre) {
  if (to_centre || session_.is_inside(trigger)) return walk(trigger.box.centre(), {});
  const std::size_t entries = session_.entries().size();
  std::optional<Duration> entered;
  std::int64_t changes = session_.counts().changes;
  // Some doors open only for a player who keeps pushing.
  const auto is_in = [&] {
    const auto is_it = [&](const Session::Entry& entry) { return entry.trigger.id == trigger.id; };
    if (!entered && std::ranges::any_of(std::span(session_.entries()).subspan(entries), is_it))
      entered = session_.elapsed();
    if (!entered) changes = session_.counts().changes;
    return entered && (session_.counts().changes != changes || session_.elapsed() >= *entered + 130ms);
  };
  const WalkEnd end = walk(trigger.box.centre(), is_in);
  return entered ? WalkEnd::arrived : end;
}

Player::WalkEnd Player::walk_into(const Control& trigger, bool to_centre) {
  announce(GameStep::walk_into, trigger.name, trigger.key);
  return enter(trigger, to_centre);
}

Player::WalkEnd Player::walk_out(const Control& trigger, std::optional<std::size_t> direction_index,
                                 bool comes_back) {
  announce(comes_back ? GameStep::walk_out_and_in : GameStep::walk_out, trigger.name, trigger.key);
  const Point at = session_.view().player.value().at;
  const Point way =
      direction_index ? direction(*direction_index) : unit(level(walk_began_.value().first - at));
  const double far = length(trigger.box.max - trigger.box.min) + 4 * session_.view().player->width();
  const WalkEnd end = walk(at + way * far, [&] { return !session_.is_inside(trigger); });
  if (!comes_back || end != WalkEnd::arrived || !session_.view().player) return end;
  const std::int64_t jumps = session_.counts().jumps;
  const WalkEnd back = enter(trigger, false);
  return back == WalkEnd::arrived && session_.counts().jumps == jumps ? walk(at, {}) : back;
}

Player::WalkEnd Player::walk_back() {
  announce(GameStep::walk_back, {});
  return walk(walk_began_.value().first, {});
}

Player::WalkEnd Player::walk_to(Point at, std::string_view what, Duration limit) {
  announce(GameStep::walk, what);
  return walk(at, {}, limit);
}

Player::WalkEnd Player::wander(std::size_t direction_index, Duration time) {
  const PlayerView& player = session_.view().player.value();
  const auto names =
      player.is_3d ? spelt("right", "left", "back", "forward") : spelt("right", "left", "down", "up");
  return walk_to(player.at + direction(direction_index) * (1000 * player.width()), names.at(direction_index),
                 time);
}

bool Player::place_beside(const Control& trigger) {
  const Gait* gait = known_.gait_of(session_.view());
  if (gait == nullptr || session_.obstacle()) return false;
  const PlayerView player = *session_.view().player;
  const bool is_side_view = !player.is_3d && gait->moves[2].empty() && gait->moves[3].empty();
  std::vector<Point> spots = spots_beside(trigger.box, player, is_side_view);
  check::Stance stance = session_.state().stance();
  std::erase_if(spots, [&](Point spot) {
    stance.player.at = spot;
    return std::ranges::any_of(
        session_.calm().streamed_under(stance.main),
        [&](const check::GameLevel& ground) { return session_.calm().lacks(stance, ground); });
  });
  if (spots.empty()) return false;

  const Point down = player.is_3d          ? Point{0, 0, -1}
                     : !is_side_view       ? Point()
                     : gait->up == Point() ? Point{0, 1}
                                           : gait->up * -1;
  const Point drop =
      down * (2 * length(player.size) + std::abs(dot(trigger.box.max - trigger.box.min, down)) / 2);
  session_.expect_jump();
  if (session_.ask({.kind = Order::Kind::place, .spots = spots, .drop = drop}).value != GameValue(true))
    return false;
  announce(GameStep::place, trigger.name, trigger.key);
  was_only_placed_ = true;
  return true;
}

bool Player::reach(const Control& trigger, bool to_centre) {
  if (!known_.effect_of(trigger).needs_placing) {
    if (const WalkEnd end = walk_into(trigger, to_centre); end != WalkEnd::blocked)
      return end == WalkEnd::arrived;
  }
  const std::int64_t jumps = session_.counts().jumps;
  if (!session_.wait_for_rest() || session_.counts().jumps != jumps) return false;
  if (session_.is_inside(trigger)) return true;
  if (place_beside(trigger)) session_.wait_for_rest();
  return session_.view().player && walk_into(trigger) == WalkEnd::arrived;
}

}  // namespace levelsim::game
