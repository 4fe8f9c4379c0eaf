#include "sim/game/player/calm_runs.h"

#include <fmt/format.h>

#include "sim/base/input_error.h"
#include "sim/check/digest.h"
#include "sim/game/player/gait_lesson.h"
#include "sim/game/player/way_out.h"
#include "sim/model/random_choices.h"

namespace levelsim::game {
namespace {

// Shorter than in a run that is judged, so that a long cutscene is taken for a dead end here first.
constexpr Duration calm_patience = 15s;

class CalmRun final : private EventSink {
 public:
  CalmRun(const Game& game, const KnownControls& known, std::int64_t seed, check::CalmPlay& calm)
      : calm_(calm), session(game, calm, {.seed = seed}, unasked_, names_, *this), player(session, known) {
    calm.begin_run();
  }

  std::uint64_t digest() const { return digest_.value(); }

 private:
  void on(const Event& event) override {
    calm_.learn(event, names_);
    std::visit([&](const auto& what) { digest_.add(event, what); }, event.what);
  }

  check::CalmPlay& calm_;
  RandomChoices unasked_{0};
  Names names_;
  check::Digest digest_{names_};

 public:
  Session session;
  Player player;
};

// One run of the survey. It prefers what no run has tried, and travels by what is known to lead somewhere.
class Surveyor {
 public:
  using Tries = std::map<std::string, int>;

  Surveyor(Player& player, KnownControls& known, Tries& tries)
      : player_(player), session_(player.session()), known_(known), tries_(tries) {}

  void explore(Duration time) {
    constexpr int most_steps_without_news = 8;
    for (int stale = 0; stale < most_steps_without_news && session_.elapsed() < time; ++stale) {
      if (!session_.wait_for_rest() && session_.obstacle() && look_for_way_out(player_, 0s)) break;
      learn_gait(player_, known_);
      const std::vector<Control> controls = session_.controls();
      const auto next =
          std::ranges::min_element(controls, {}, [this](const Control& control) { return rank(control); });
      const int least_tries = next == controls.end() ? useless : std::get<0>(rank(*next));
      if (least_tries > 0 && wander()) {
        stale = -1;
        continue;
      }
      if (least_tries == useless) break;
      if (tries_[tries_key(*next)]++ == 0) {
        has_found_news = true;
        stale = -1;
      }
      try_control(*next, controls);
    }
    settle(player_, calm_patience);
  }

  // If the game has ended meanwhile.
  void blame_quit() {
    if (trying_) known_.record(*trying_, {Effect::Kind::quit});
  }

  bool has_found_news = false;

 private:
  static constexpr int useless = INT32_MAX;

  // An input may do something else in a pause.
  std::string tries_key(const Control& control) const {
    return control.kind == ControlKind::input && session_.view().is_paused ? control.key + " paused"
                                                                           : control.key;
  }

  // Least first: how often it was tried, how little it promises, and how far away it is.
  std::tuple<int, int, double> rank(const Control& control) {
    const Gait* gait = known_.gait_of(session_.view());
    const Effect::Kind effect = known_.effect_of(control).kind;
    const int tries = tries_[tries_key(control)];
    const bool is_trigger = control.kind == ControlKind::trigger,
               is_input = control.kind == ControlKind::input;
    if (effect == Effect::Kind::quit || (is_trigger && (gait == nullptr || session_.obstacle())) ||
        (is_input && gait != nullptr && gait->uses(control.name)) ||
        (effect == Effect::Kind::none && (tries > 0 || (is_trigger && !sounds_like_exit(control)))))
      return {useless, 0, 0};
    // It would only press the button that has the focus, and be blamed for what that does.
    if (is_input && control.uses_focus && session_.view().buttons > 0 && !session_.view().player)
      return {useless, 0, 0};
    const int promise = sounds_like_quit(control) ? 5
                        : tries > 0               ? (effect == Effect::Kind::transition ? 0 : 1)
                        : (is_trigger ? sounds_like_exit(control) : !is_input && sounds_like_start(control))
                            ? 1
                        : is_input ? (session_.view().player ? 0 : 4)
                                   : 2;
    return {tries, promise, is_trigger ? length(control.box.centre() - session_.view().player->at) : 0};
  }

  // Some exits are only the edge of a room, so each way is walked once in each place.
  bool wander() {
    const Gait* gait = known_.gait_of(session_.view());
    if (gait == nullptr || session_.obstacle()) return false;
    for (std::size_t way = 0; way < gait->moves.size(); ++way) {
      if (gait->moves.at(way).empty() || tries_[fmt::format("{} in {}", way, session_.state().place())]++ > 0)
        continue;
      player_.wander(way, 6s);
      return has_found_news = true;
    }
    return false;
  }

  void try_control(const Control& control, const std::vector<Control>& controls) {
    const Session::Counts before = session_.counts();
    const auto outcome = [&] {
      const Session::Counts& now = session_.counts();
      return now.transitions != before.transitions ? Effect::Kind::transition
             : now.changes != before.changes       ? Effect::Kind::change
                                                   : Effect::Kind::none;
    };
    Effect effect;
    if (control.kind != ControlKind::trigger) {
      const std::int64_t pressed = session_.frame();
      trying_ = control;
      player_.press(control);
      session_.wait(
          10s, [&] { return session_.is_at_rest(); }, 200ms);
      trying_.reset();
      return known_.record(
          control, {.kind = outcome(), .frames_to_scene_change = session_.frames_to_scene_change(pressed)});
    }

    bool has_arrived = player_.walk_into(control) == Player::WalkEnd::arrived;
    if (!has_arrived && session_.wait_for_rest() && outcome() != Effect::Kind::transition &&
        player_.place_beside(control)) {
      effect.needs_placing = true;
      session_.wait_for_rest();
      has_arrived = session_.view().player && player_.walk_into(control) == Player::WalkEnd::arrived;
    }
    session_.wait_for_rest();
    if (session_.is_inside(control) && !session_.obstacle()) {
      // Standing in the middle of a streamed level shows that it is ground.
      player_.walk_into(control, true);
      session_.wait_for_rest();
      if (outcome() != Effect::Kind::transition) effect.then_input = find_opener(control, controls);
    }
    if (const std::optional<std::int64_t> entered = session_.entry_frame(control))
      effect.frames_to_scene_change = session_.frames_to_scene_change(*entered);
    effect.kind = outcome() == Effect::Kind::change && effect.needs_placing ? Effect::Kind::none : outcome();
    if (has_arrived || effect.kind == Effect::Kind::transition) known_.record(control, effect);
  }

  // Many doors wait for a key.
  std::string find_opener(const Control& trigger, const std::vector<Control>& controls) {
    const Gait* gait = known_.gait_of(session_.view());
    for (const Control& input : controls) {
      if (input.kind != ControlKind::input || gait == nullptr || gait->uses(input.name) ||
          input.name == gait->jump || known_.effect_of(input).kind > Effect::Kind::none ||
          !session_.is_inside(trigger) || session_.obstacle() ||
          !(sounds_like_exit(trigger) || sounds_like_confirm(input)))
        continue;
      const Session::Counts before = session_.counts();
      player_.press(input);
      session_.wait(400ms, {}, 200ms);
      if (session_.counts().changes == before.changes) continue;
      session_.wait_for_rest();
      if (session_.counts().transitions != before.transitions) return input.name;
    }
    return "";
  }

  Player& player_;
  Session& session_;
  KnownControls& known_;
  Tries& tries_;
  std::optional<Control> trying_;
};

// Returns the run's digest.
std::uint64_t survey_once(const Game& game, Survey& found, Surveyor::Tries& tries, Duration time,
                          Duration& spent, bool& has_news) {
  CalmRun run(game, found.controls, 0, found.calm);
  Surveyor surveyor(run.player, found.controls, tries);
  run.session.run([&] { surveyor.explore(time); });
  if (const auto& failure = run.session.failure(); failure && failure->is_at_start)
    throw InputError("the game does not start: " + failure->text);
  if (run.session.has_quit()) surveyor.blame_quit();
  found.free_threads.insert(run.session.free_threads().begin(), run.session.free_threads().end());
  spent += run.session.elapsed();
  has_news = surveyor.has_found_news && !(run.session.failure() && run.session.failure()->how == "hang");
  return run.digest();
}

void repeat_deed(Player& player, const Deed& deed) {
  Session& session = player.session();
  if (deed.kind == Deed::Kind::call) {
    player.call(deed.call);
    return;
  }
  // An input that the game ignored in the run may have paused it here.
  const bool walks = deed.kind == Deed::Kind::walk_to || deed.control.kind == ControlKind::trigger;
  if (walks && session.view().is_paused && look_for_way_out(player, 0s)) return;
  if (deed.kind == Deed::Kind::walk_to) {
    if (session.view().player) player.walk_to(deed.at, {});
    return;
  }
  std::vector<Control> controls = session.controls();
  std::erase_if(controls, [&](const Control& control) { return control.key != deed.control.key; });
  const auto nearest = std::ranges::min_element(
      controls, {}, [&](const Control& control) { return length(control.box.centre() - deed.at); });
  if (nearest == controls.end()) return;
  if (!walks) {
    player.press(*nearest);
  } else if (!session.is_inside(*nearest)) {
    player.reach(*nearest);
  }
}

}  // namespace

Survey take_survey(const Game& game, const ProgressNote& progress) {
  constexpr int most_runs = 8;
  constexpr Duration first_run = 30s, longest_run = 150s, in_all = 8min;
  Survey found, again;
  Surveyor::Tries tries, tries_again;
  Duration spent{};
  bool has_news = true;
  if (progress) progress("playing the game calmly");
  found.repeats = survey_once(game, again, tries_again, first_run, spent, has_news) ==
                  survey_once(game, found, tries, first_run, spent, has_news);
  for (int run = 1; run < most_runs && has_news && spent < in_all; ++run) {
    if (progress)
      progress(fmt::format("playing the game calmly: {} controls tried", found.controls.effects.size()));
    survey_once(game, found, tries, longest_run, spent, has_news);
  }
  return found;
}

std::int64_t repeat_calmly(const Game& game, const KnownControls& known, std::int64_t seed,
                           const std::vector<Deed>& deeds, check::CalmPlay& calm) {
  CalmRun run(game, known, seed, calm);
  run.session.run([&] {
    for (const Deed& deed : deeds) {
      const std::optional<Obstacle> obstacle =
          run.session.wait_for_rest() ? std::nullopt : run.session.obstacle();
      if (obstacle && look_for_way_out(run.player, 0s)) break;
      repeat_deed(run.player, deed);
    }
    settle(run.player, calm_patience);
  });
  return run.session.frame();
}

}  // namespace levelsim::game
