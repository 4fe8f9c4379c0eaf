#pragma once

#include "sim/runtime/roam/roam.h"
#include "sim/runtime/simulation.h"

namespace levelsim {

// How likely each action is in one run; zero for those that do not exist in it.
using RoamWeights = EnumMap<RoamAction, std::uint64_t>;

// Takes step after step from one stream of choices. Each step begins by asking whether to go on, so a
// shrinker can end the stream anywhere. Pending callbacks keep it alive.
class Roamer : public std::enable_shared_from_this<Roamer> {
 public:
  Roamer(Simulation& simulation, std::string_view stream, const RoamWeights& weights);
  virtual ~Roamer() = default;

  void next_step();
  virtual void stop();

 protected:
  virtual void step() = 0;

  std::int64_t draw(std::string_view label, std::int64_t most);
  RoamAction draw_action();
  // Does nothing if a later step has begun by the time that it is called.
  Callback in_this_step(Callback callback);
  Callback then_next_step();
  void wait(Duration delay, Callback callback);
  void wait_until(std::function<bool()> predicate, Callback callback);
  // Until a few frames after a load, an activation, a transition or a restart is under way.
  void wait_for_trouble(Callback callback);
  // Once the world is ready, after a while, or while something is in flight.
  void wait_for_a_moment(Callback callback);
  void cancel_waits();

  Simulation& simulation() const { return simulation_; }
  const RoamWeights& weights() const { return weights_; }

 private:
  Simulation& simulation_;
  StreamId stream_;
  RoamWeights weights_;
  std::uint64_t steps_ = 0;
  bool stopped_ = false;
  std::vector<WaitId> waits_;
};

std::shared_ptr<Roamer> make_player_roamer(Simulation& simulation, const std::string& name,
                                           RoamWeights weights);
// Pauses, saves, transitions and restarts.
std::shared_ptr<Roamer> make_game_roamer(Simulation& simulation, RoamWeights weights);

// Kicks, quits and shutdowns, and changes of state that cross the network.
std::shared_ptr<Roamer> make_session_roamer(Simulation& simulation, RoamWeights weights);

constexpr bool is_session_action(RoamAction action) { return action >= RoamAction::kick; }
constexpr bool is_game_action(RoamAction action) {
  return action >= RoamAction::pause && !is_session_action(action);
}

}  // namespace levelsim
