#include <utility>

#include "sim/runtime/roam/roamer.h"

namespace levelsim {
namespace {

constexpr std::string_view roam_name = "roam";
constexpr std::size_t most_outstanding = 3;

RoamWeights requests_among(const RoamWeights& weights) {
  RoamWeights requests;
  for (const RoamAction action : repeatable_actions) requests[action] = weights[action];
  return requests;
}

class GameRoamer final : public Roamer {
 public:
  GameRoamer(Simulation& simulation, const RoamOdds& odds)
      : Roamer(simulation, "roam.game", odds),
        repeatable_(requests_among(has_any(requests_among(odds.drawn)) ? odds.drawn : odds.allowed)) {}

  void stop() override {
    Roamer::stop();
    simulation().scheduler().cancel(next_press_);
    resume();
  }

 private:
  // Makes one request, as often as it is called. Empty if there is none to make.
  using Button = std::function<Request()>;

  struct Unfinished {
    Request request;
    Time asked_at;
  };

  void take(RoamAction action, SceneId /*target*/) override {
    if (action == RoamAction::pause) return pause();
    if (action == RoamAction::mash) return mash();
    if (action != RoamAction::save && is_out_of_turn() && is_backed_up()) return;
    const Button button = button_for(action);
    if (!button) return;
    const Request request = button();
    if (action != RoamAction::save) note(request);
  }

  void mash() {
    constexpr std::int64_t most_presses = 8;
    const auto action = static_cast<RoamAction>(draw_weighted("request", repeatable_.values));
    if (const Button button = button_for(action)) press(button, 2 + draw("presses", most_presses - 2));
  }

  void press(const Button& button, std::int64_t times) {
    Scheduler& scheduler = simulation().scheduler();
    scheduler.cancel(next_press_);
    if (simulation().is_settling() || is_backed_up()) return;
    note(button());
    if (times > 1)
      next_press_ = scheduler.after(0s, [=, this, self = shared_from_this()] { press(button, times - 1); });
  }

  // A player who mashes the button can queue a few, but not more than could ever be worked off.
  bool has_room_in_queue() {
    std::erase_if(asked_,
                  [](const Request& request) { return !request->outcome || is_final(*request->outcome); });
    return asked_.size() < most_outstanding;
  }

  // A driver may queue requests without saying so, and mashing and timed actions could ask for hundreds. For
  // those, an unanswered request counts until the game has been idle long enough to have dropped it.
  bool is_backed_up() {
    forget_finished();
    return unfinished_.size() >= most_outstanding;
  }

  void forget_finished() {
    const Progress& progress = simulation().progress();
    const Time now = simulation().clock().now();
    std::erase_if(unfinished_, [&](const Unfinished& each) {
      if (each.request->outcome) return is_final(*each.request->outcome);
      return progress.phase() == Phase::ready && now - std::max(progress.phase_began(), each.asked_at) > 1s;
    });
  }

  void note(const Request& request) {
    asked_.push_back(request);
    forget_finished();
    unfinished_.push_back({request, simulation().clock().now()});
  }

  Button button_for(RoamAction action) {
    if (action == RoamAction::save) return save_button();
    if (!has_room_in_queue()) return {};
    if (action == RoamAction::transition) return transition_button();
    return [this] { return simulation().requests().restart(); };
  }

  Button transition_button() {
    const World& world = simulation().setup().world;
    const LevelId current = simulation().progress().level();
    const std::size_t count = current ? world.levels[current].next.size() : world.levels.size();
    if (simulation().progress().phase() == Phase::boot || count == 0) return {};
    const auto index = static_cast<std::size_t>(draw("level", static_cast<std::int64_t>(count) - 1));
    const LevelId level = current ? world.levels[current].next[index] : LevelId(index);
    return [this, level] { return simulation().requests().transition(level); };
  }

  // Leaves a mark where a player stands, so that saves differ. The button then saves or restores.
  Button save_button() {
    Players& players = simulation().players();
    if (saving_ && (!saving_->outcome || !is_final(*saving_->outcome))) return {};
    if (players.count() > 0) {
      const PlayerId player(
          static_cast<std::size_t>(draw("player", static_cast<std::int64_t>(players.count()) - 1)));
      if (const SceneId scene = players.scene(player))
        simulation().contents().set_state(scene, roam_name, std::to_string(++marks_ % 100));
    }
    return [this, restores = saving_ && draw("restore", 1) == 1] {
      Requests& requests = simulation().requests();
      return saving_ = restores ? requests.restore(roam_name, 0) : requests.save(roam_name);
    };
  }

  void pause() {
    if (std::exchange(paused_, true)) return;
    simulation().pause(roam_name);
    resume_ = simulation().scheduler().after(draw("length", 50) * 100ms,
                                             [this, self = shared_from_this()] { resume(); });
  }

  void resume() {
    simulation().scheduler().cancel(resume_);
    if (std::exchange(paused_, false)) simulation().resume(roam_name);
  }

  RoamWeights repeatable_;
  std::vector<Request> asked_;
  std::vector<Unfinished> unfinished_;
  Request saving_;
  bool paused_ = false;
  WaitId resume_, next_press_;
  int marks_ = 0;
};

}  // namespace

std::shared_ptr<Roamer> make_game_roamer(Simulation& simulation, const RoamOdds& odds) {
  return std::make_shared<GameRoamer>(simulation, odds_of(RoamerKind::game, odds));
}

}  // namespace levelsim
