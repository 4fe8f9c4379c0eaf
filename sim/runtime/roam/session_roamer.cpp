#include "sim/runtime/net/network.h"
#include "sim/runtime/roam/roamer.h"

namespace levelsim {
namespace {

// Whoever it throws out comes back by way of its own roamer.
class SessionRoamer final : public Roamer {
 public:
  SessionRoamer(Simulation& simulation, const RoamOdds& odds) : Roamer(simulation, "roam.session", odds) {}

 private:
  MachineId draw_machine(std::int64_t first) {
    const auto last = static_cast<std::int64_t>(simulation().network().client_count());
    return MachineId(static_cast<std::size_t>(first + draw("machine", last - first)));
  }

  void take(RoamAction action, SceneId /*target*/) override {
    Network& network = simulation().network();
    switch (action) {
      case RoamAction::kick: simulation().peers().kick(draw_machine(1)); break;
      case RoamAction::quit: {
        Players& players = network.reach(draw_machine(1)).players();
        for (const PlayerId player : players.ids()) players.leave(player);
        break;
      }
      case RoamAction::shutdown: simulation().peers().shut_down(); break;
      default: mark(network.reach(draw_machine(0)));
    }
  }

  // Changes the scene that someone on that machine stands in.
  void mark(Simulation& machine) {
    for (const PlayerId player : machine.players().ids()) {
      const SceneId scene = machine.players().scene(player);
      if (scene && machine.contents().set_state(scene, "mark", std::to_string(++marks_ % 100))) return;
    }
  }

  int marks_ = 0;
};

}  // namespace

std::shared_ptr<Roamer> make_session_roamer(Simulation& simulation, const RoamOdds& odds) {
  return std::make_shared<SessionRoamer>(simulation, odds_of(RoamerKind::session, odds));
}

}  // namespace levelsim
