#include <utility>

#include "sim/runtime/roam/roamer.h"

namespace levelsim {
namespace {

constexpr std::string_view roam_name = "roam";

class GameRoamer final : public Roamer {
 public:
  GameRoamer(Simulation& simulation, const RoamWeights& weights) : Roamer(simulation, "roam.game", weights) {}

  void stop() override {
    Roamer::stop();
    resume();
  }

 private:
  void step() override {
    wait_for_a_moment([this] { act(); });
  }

  void act() {
    switch (draw_action()) {
      case RoamAction::pause: pause(); break;
      case RoamAction::save: save(); break;
      case RoamAction::transition: transition(); break;
      default:
        if (has_room_in_queue()) asked_.push_back(simulation().requests().restart());
    }
    next_step();
  }

  // A player who mashes the button can queue a few, but not more than could ever be worked off.
  bool has_room_in_queue() {
    std::erase_if(asked_,
                  [](const Request& request) { return !request->outcome || is_final(*request->outcome); });
    return asked_.size() < 3;
  }

  void transition() {
    const World& world = simulation().setup().world;
    const LevelId current = simulation().progress().level();
    if (simulation().progress().phase() == Phase::boot || !has_room_in_queue()) return;
    const std::size_t count = current ? world.levels[current].next.size() : world.levels.size();
    if (count == 0) return;
    const auto index = static_cast<std::size_t>(draw("level", static_cast<std::int64_t>(count) - 1));
    asked_.push_back(
        simulation().requests().transition(current ? world.levels[current].next[index] : LevelId(index)));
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

  // Leaves a mark where a player stands, so that saves differ, and then saves or restores.
  void save() {
    Players& players = simulation().players();
    if (saving_ && (!saving_->outcome || !is_final(*saving_->outcome))) return;
    if (players.count() > 0) {
      const PlayerId player(
          static_cast<std::size_t>(draw("player", static_cast<std::int64_t>(players.count()) - 1)));
      if (const SceneId scene = players.scene(player))
        simulation().contents().set_state(scene, roam_name, std::to_string(++marks_ % 100));
    }
    Requests& requests = simulation().requests();
    saving_ = saving_ && draw("restore", 1) == 1 ? requests.restore(roam_name, 0) : requests.save(roam_name);
  }

  std::vector<Request> asked_;
  Request saving_;
  bool paused_ = false;
  WaitId resume_;
  int marks_ = 0;
};

}  // namespace

std::shared_ptr<Roamer> make_game_roamer(Simulation& simulation, RoamWeights weights) {
  for (const RoamAction action : all_of<RoamAction>())
    weights[action] = is_game_action(action) ? weights[action] : 0;
  return std::make_shared<GameRoamer>(simulation, weights);
}

}  // namespace levelsim
