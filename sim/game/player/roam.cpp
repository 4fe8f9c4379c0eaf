#include "sim/game/player/roam.h"

namespace levelsim::game {
namespace {

enum class Mood : std::uint8_t {
  touring,  // goes from level to level and back, which is what shows a leak
  hasty,
  frantic,
};

enum class Timing : std::uint8_t {
  at_rest,
  at_once,
  frames,
  blink,
  moment,
  half_second,
  second,
  on_change,
  before_load_ends,
  before_scene_changes,
  count
};

enum class Move : std::uint8_t {
  press,
  send,
  walk_into,
  again,
  walk_out,
  walk_out_and_in,
  walk_back,
  walk_through,
  wander,
  count
};

template <class Enum>
struct Weights : std::array<std::uint64_t, static_cast<std::size_t>(Enum::count)> {
  std::uint64_t& operator[](Enum key) { return this->at(static_cast<std::size_t>(key)); }
};

class GameRoamer {
 public:
  GameRoamer(Player& player, ChoiceSource& choices)
      : player_(player),
        session_(player.session()),
        known_(player.known()),
        choices_(choices),
        stream_(choices.stream("player")) {
    constexpr std::array<std::uint64_t, 3> weights{1, 2, 2};
    mood_ = static_cast<Mood>(choices.weighted(choices.stream("mood"), "mood", weights));
  }

  // False if there is no further step.
  bool step() {
    constexpr std::array<std::uint64_t, 2> stop_or_go_on{1, 24};
    choices_.mark_step(stream_);
    if (choices_.weighted(stream_, "more", stop_or_go_on) == 0 || !wait(choose_timing())) return false;
    controls_ = session_.controls();
    Weights<Move> weights = move_weights();
    if (std::ranges::max(weights) > 0) make(static_cast<Move>(choices_.weighted(stream_, "move", weights)));
    return true;
  }

 private:
  // Of a fade, in which a game has decided to change the scene and still takes input.
  static constexpr std::int64_t last_frames = 3;

  bool is_in_flight() const {
    return has_stirred_ || !session_.state().loads.empty() || session_.opaque_cover() != nullptr;
  }

  Timing choose_timing() {
    const std::uint64_t haste =
        mood_ == Mood::touring ? 0 : (mood_ == Mood::frantic ? 3 : 1) * (is_in_flight() ? 3 : 1);
    Weights<Timing> weights{
        {24, 4 * haste, 3 * haste, 3 * haste, 2 * haste, 2 * haste, haste, 2 * haste, 0, 0}};
    if (session_.time_to_load()) weights[Timing::before_load_ends] = 2 * haste;
    if (scene_change_due_ > session_.frame() + last_frames) weights[Timing::before_scene_changes] = 6 * haste;
    // A tour is calm by a draw like any other, so that shrinking may change the mood and keep the steps.
    if (mood_ == Mood::touring) weights[Timing::second] = 8;
    return static_cast<Timing>(choices_.weighted(stream_, "timing", weights));
  }

  // False if the game seems to be stuck or over.
  bool wait(Timing timing) {
    constexpr std::array<Duration, 7> times{0s, 0s, 50ms, 150ms, 300ms, 500ms, 900ms};
    if (timing == Timing::at_rest) {
      const bool is_ready = session_.wait_for_rest();
      const std::optional<Obstacle> obstacle = session_.obstacle();
      if (obstacle && session_.calm().ends_in(session_.state().place(), *obstacle)) return false;
      return is_ready || !obstacle || ++long_waits_ < 3;
    }
    if (timing == Timing::on_change) {
      const auto news = [&] {
        return std::pair(session_.counts().transitions, session_.state().loads.size());
      };
      session_.wait(2s, [&, before = news()] { return news() != before; });
    } else if (timing == Timing::before_load_ends) {
      session_.wait(*session_.time_to_load() - session_.frame_time());
    } else if (timing == Timing::before_scene_changes) {
      const std::int64_t early = choices_.between(stream_, "frames early", 1, last_frames);
      session_.wait((scene_change_due_ - early - session_.frame()) * session_.frame_time());
    } else if (timing != Timing::at_once) {
      session_.wait(times.at(static_cast<std::size_t>(timing)));
    }
    return true;
  }

  std::uint64_t appeal(const Control& control) const {
    const Gait* gait = known_.gait_of(session_.view());
    if (control.kind == ControlKind::trigger && (gait == nullptr || session_.view().is_paused)) return 0;
    if (control.kind == ControlKind::input && control.name == opener_) return 200;
    if (control.kind == ControlKind::input && gait != nullptr && gait->uses(control.name)) return 0;
    const bool is_touring = mood_ == Mood::touring;
    switch (known_.effect_of(control).kind) {
      case Effect::Kind::quit: return 0;
      case Effect::Kind::none: return control.kind == ControlKind::trigger ? 3 : 1;
      case Effect::Kind::change: return session_.view().is_paused ? 40 : is_touring ? 4 : 12;
      case Effect::Kind::transition: return is_touring ? 80 : 30;
      case Effect::Kind::unknown: break;
    }
    return sounds_like_quit(control) ? 1 : sounds_like_start(control) || sounds_like_exit(control) ? 20 : 6;
  }

  template <class Filter>
  std::vector<std::uint64_t> appeals(ControlKind kind, const Filter& is_wanted) const {
    std::vector<std::uint64_t> weights;
    for (const Control& control : controls_) {
      if (control.kind == kind) weights.push_back(is_wanted(control) ? appeal(control) : 0);
    }
    return weights;
  }
  std::vector<std::uint64_t> appeals(Move move) const {
    if (move == Move::press || move == Move::send)
      return appeals(move == Move::press ? ControlKind::button : ControlKind::input,
                     [](const Control&) { return true; });
    const bool from_inside = move == Move::walk_out || move == Move::walk_out_and_in;
    return appeals(ControlKind::trigger, [&](const Control& trigger) {
      return move == Move::walk_through || session_.is_inside(trigger) == from_inside;
    });
  }

  Weights<Move> move_weights() const {
    Weights<Move> weights{};
    for (const Move move : {Move::press, Move::send, Move::walk_into, Move::walk_out, Move::walk_out_and_in,
                            Move::walk_through}) {
      const std::vector<std::uint64_t> all = appeals(move);
      // The best of a kind counts most, so that a hundred coins do not outweigh one door.
      if (!all.empty() && std::ranges::max(all) > 0)
        weights[move] = std::max<std::uint64_t>(std::ranges::max(all), move == Move::walk_into ? 20 : 3);
    }
    const bool is_aimed = mood_ != Mood::touring;
    weights[Move::walk_out] /= 2;
    weights[Move::walk_through] /= 3;
    if (!is_aimed) weights[Move::walk_out_and_in] /= 8;
    if (is_aimed && has_stirred_ && find_last() != nullptr) weights[Move::again] = 30;
    if (known_.gait_of(session_.view()) != nullptr && !session_.view().is_paused) {
      weights[Move::wander] = weights[Move::walk_into] == 0 ? 20 : 4;
      if (is_aimed && player_.can_walk_back()) weights[Move::walk_back] = has_walked_out_ ? 60 : 8;
    }
    return weights;
  }

  const Control* find_last() const {
    const auto found = std::ranges::find(controls_, last_pressed_, &Control::key);
    return found == controls_.end() ? nullptr : &*found;
  }

  const Control& choose_control(Move move) {
    const ControlKind kind = move == Move::press  ? ControlKind::button
                             : move == Move::send ? ControlKind::input
                                                  : ControlKind::trigger;
    std::size_t index = choices_.weighted(stream_, name_of(kind), appeals(move));
    return *std::ranges::find_if(
        controls_, [&](const Control& control) { return control.kind == kind && index-- == 0; });
  }

  // With `may_go_back`, none means the way that the player came.
  std::optional<std::size_t> choose_direction(bool may_go_back) {
    std::array<std::uint64_t, 5> weights{may_go_back ? 16U : 0U};
    const Gait& gait = *known_.gait_of(session_.view());
    for (std::size_t i = 0; i < gait.moves.size(); ++i) weights.at(i + 1) = gait.moves.at(i).empty() ? 0 : 2;
    const std::size_t index = choices_.weighted(stream_, "direction", weights);
    return index == 0 ? std::nullopt : std::optional(index - 1);
  }

  void make(Move move) {
    const std::int64_t changes = session_.counts().changes;
    Effect effect;
    opener_.clear();
    has_walked_out_ = move == Move::walk_out;
    if (move == Move::wander) {
      player_.wander(*choose_direction(false), 1s * choices_.between(stream_, "seconds", 1, 6));
    } else if (move == Move::walk_back) {
      player_.walk_back();
    } else {
      const Control control = move == Move::again ? *find_last() : choose_control(move);
      effect = known_.effect_of(control);
      std::optional<std::int64_t> used = session_.frame();
      if (control.kind == ControlKind::trigger) {
        walk(move, control, effect);
        used = session_.entry_frame(control);
      } else {
        player_.press(control);
      }
      if (used && effect.frames_to_scene_change) scene_change_due_ = *used + *effect.frames_to_scene_change;
      last_pressed_ = control.kind == ControlKind::trigger ? "" : control.key;
    }
    has_stirred_ = effect.kind >= Effect::Kind::change || session_.counts().changes != changes ||
                   has_walked_out_ || move == Move::walk_into;
  }

  void walk(Move move, const Control& trigger, const Effect& effect) {
    if (move == Move::walk_out || move == Move::walk_out_and_in) {
      player_.walk_out(trigger, choose_direction(player_.can_walk_back()), move == Move::walk_out_and_in);
    } else if (effect.kind == Effect::Kind::transition && (effect.needs_placing || session_.is_at_rest())) {
      player_.reach(trigger, move == Move::walk_through);
    } else {
      player_.walk_into(trigger, move == Move::walk_through);
    }
    if (session_.is_inside(trigger)) opener_ = effect.then_input;
  }

  Player& player_;
  Session& session_;
  const KnownControls& known_;
  ChoiceSource& choices_;
  StreamId stream_;
  Mood mood_;
  std::vector<Control> controls_;
  std::string last_pressed_, opener_;
  bool has_stirred_ = false, has_walked_out_ = false;
  int long_waits_ = 0;
  std::int64_t scene_change_due_ = 0;  // the frame, going by calm play
};

}  // namespace

void roam(Player& player, ChoiceSource& choices, Duration time) {
  // Copies of a level that have doors of their own can multiply without end.
  constexpr std::size_t most_doubled_levels = 8;
  Session& session = player.session();
  const Duration end = session.elapsed() + time;
  player.has_roamed = true;
  GameRoamer roamer(player, choices);
  while (session.elapsed() < end && session.state().doubled_levels().size() <= most_doubled_levels &&
         roamer.step()) {
  }
}

}  // namespace levelsim::game
