#pragma once

#include "sim/runtime/roam/roam.h"
#include "sim/runtime/simulation.h"

namespace levelsim {

// How likely each action is in one run; zero for those that do not exist in it.
using RoamWeights = EnumMap<RoamAction, std::uint64_t>;

struct RoamOdds {
  RoamWeights drawn;  // for this run
  RoamWeights
      allowed;  // one for each action that could exist in some run; a step at a fixed time may take any
};

// The requests that `mash` can repeat.
inline constexpr std::array repeatable_actions{RoamAction::save, RoamAction::transition, RoamAction::restart};

// Who takes an action.
enum class RoamerKind : std::uint8_t { player, game, session, doors };

RoamerKind taker_of(RoamAction action);
// With zero for the actions of other kinds of roamer.
RoamWeights weights_of(RoamerKind kind, RoamWeights weights);
RoamOdds odds_of(RoamerKind kind, const RoamOdds& odds);
bool has_any(const RoamWeights& weights);
bool has_only_walks(RoamWeights weights);

// How long a timer must run to end in the first frame that starts at or after a fixed time. It is not
// positive if this is that frame, or a later one.
Duration delay_until(Time fixed, Time now);

// Takes step after step from one stream of choices. Each step begins by asking whether to go on, so a
// shrinker can end the stream anywhere. Pending callbacks keep it alive.
class Roamer : public std::enable_shared_from_this<Roamer> {
 public:
  Roamer(Simulation& simulation, std::string_view stream, const RoamOdds& odds);
  virtual ~Roamer() = default;

  void next_step();
  // Takes an action out of turn, if it could take one now, with the details drawn from another stream.
  // An action that goes somewhere goes to `target`, if that is given and within reach.
  void act_out_of_turn(RoamAction action, SceneId target, StreamId details);
  virtual void stop();

  const RoamWeights& weights() const { return odds_.drawn; }

 protected:
  virtual void step();
  virtual void take(RoamAction action, SceneId target) = 0;

  std::int64_t draw(std::string_view label, std::int64_t most);
  std::size_t draw_weighted(std::string_view label, std::span<const std::uint64_t> weights);
  RoamAction draw_action();
  // Makes the waits and callbacks of the current step void.
  void end_step();
  // Does nothing if a later step has begun by the time that it is called.
  Callback in_this_step(Callback callback);
  Callback then_next_step();
  void wait(Duration delay, Callback callback);
  void wait_until(std::function<bool()> predicate, Callback callback);
  // Until a few frames after a load, an activation, a transition or a restart is under way.
  void wait_for_trouble(Callback callback);
  // If the choices fix when this step acts, how long that is from now.
  std::optional<Duration> draw_fixed_delay();

  bool is_out_of_turn() const { return details_ != stream_; }
  Simulation& simulation() const { return simulation_; }

 private:
  // Once the world is ready, after a while, or while something is in flight.
  void wait_for_a_moment(Callback callback);

  Simulation& simulation_;
  ChoiceSource& choices_;  // the host's, which has the streams of all machines
  StreamId stream_;
  StreamId details_;  // `stream_`, except during an action out of turn
  RoamOdds odds_;
  std::uint64_t steps_ = 0;
  bool stopped_ = false;
  bool is_fixed_ = false;  // the current step has a fixed time
  std::vector<WaitId> waits_;
};

// A player who roams, and the machine that it plays on.
struct RoamingPlayer {
  std::string name;
  MachineId machine;
};

// How often a roam has unlocked a door.
using DoorCount = std::shared_ptr<std::int64_t>;

// Each takes the actions that are for its kind.
std::shared_ptr<Roamer> make_player_roamer(Simulation& simulation, const std::string& name,
                                           const RoamOdds& odds, DoorCount doors);
// Pauses, saves, transitions and restarts.
std::shared_ptr<Roamer> make_game_roamer(Simulation& simulation, const RoamOdds& odds);
// Kicks, quits and shutdowns, and changes of state that cross the network.
std::shared_ptr<Roamer> make_session_roamer(Simulation& simulation, const RoamOdds& odds);
// Enables the volumes that the world has disabled, and disables them again.
std::shared_ptr<Roamer> make_door_roamer(Simulation& simulation, const RoamOdds& odds,
                                         std::vector<RoamingPlayer> players, DoorCount doors);

}  // namespace levelsim
