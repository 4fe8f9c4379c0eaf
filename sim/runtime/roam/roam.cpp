#include "sim/runtime/roam/roam.h"

#include "sim/runtime/net/network.h"
#include "sim/runtime/roam/roamer.h"

namespace levelsim {
namespace {

// What the world lacks for an action to do anything; empty if nothing.
std::string_view lack_for(RoamAction action, const Setup& setup) {
  if (action == RoamAction::sprint && !setup.players.sprint) return "players.sprint";
  if (action == RoamAction::carry && setup.world.objects.empty()) return "objects";
  if (action == RoamAction::transition && setup.world.levels.empty()) return "levels";
  return {};
}

// A swarm: leaving actions out of a run lets the others reach states that a mix of all seldom does.
RoamWeights draw_weights(Simulation& simulation, const std::vector<RoamAction>& listed) {
  RoamWeights weights;
  for (const RoamAction action : listed) weights[action] = 1;
  const Setup& setup = simulation.setup();
  if (!listed.empty()) {
    // Without `players.sprint`, a sprint is still a walk.
    const auto does_something = [&](RoamAction action) {
      return action == RoamAction::sprint || lack_for(action, setup).empty();
    };
    if (std::ranges::any_of(listed, does_something)) return weights;
    throw Misuse("no action that is listed can happen, because the world has no " +
                 std::string(lack_for(listed.front(), setup)));
  }

  ChoiceSource& choices = simulation.choices();
  const StreamId stream = choices.stream("roam");
  for (const RoamAction action : all_of<RoamAction>()) {
    if (!lack_for(action, setup).empty()) continue;
    if (is_session_action(action) && simulation.network().client_count() == 0) continue;
    // Half of the draws leave the action out. Walking is always there.
    constexpr std::array<std::uint64_t, 4> odds{3, 1, 1, 1}, weight{0, 1, 3, 9};
    weights[action] =
        weight[choices.weighted(stream, name_of(action), odds)] + (action == RoamAction::walk ? 6 : 0);
  }
  return weights;
}

struct Roaming {
  std::string name;
  MachineId machine;
};

// Makes the machines that new remote players need.
std::vector<Roaming> gather_players(Simulation& simulation, const RoamOptions& options) {
  const auto count = static_cast<std::size_t>(options.players);
  Network& network = simulation.network();
  std::vector<Roaming> all;
  for (const MachineId machine : network.machines()) {
    const Players& players = network.look(machine).players();
    for (const PlayerId id : players.ids()) {
      if (all.size() < count && players.presence(id) != Presence::gone)
        all.push_back({std::string(simulation.names()[players.name(id)]), machine});
    }
  }
  std::size_t made = 0;
  for (int number = 1; all.size() < count; ++number) {
    const std::string name = "p" + std::to_string(number);
    if (std::ranges::find(all, name, &Roaming::name) != all.end()) continue;
    MachineId machine = network.find(name);
    if (!machine && count - all.size() <= static_cast<std::size_t>(options.remote)) {
      const std::vector<const Platform*>& platforms = options.platforms;
      machine = network.machine_for(name, platforms.empty() ? nullptr : platforms[made++ % platforms.size()]);
    }
    all.push_back({name, machine ? machine : host_machine});
  }
  return all;
}

class RoamingScript final : public Script {
 public:
  explicit RoamingScript(RoamOptions options) : options_(std::move(options)) {}

  void start(Simulation& simulation) override {
    roam(simulation, options_, [&simulation] { simulation.finish(); });
  }

 private:
  RoamOptions options_;
};

}  // namespace

void roam(Simulation& simulation, RoamOptions options, Callback done) {
  simulation.note_roaming();
  const RoamOverrides& overrides = simulation.options().roam;
  if (!overrides.actions.empty()) options.actions = overrides.actions;
  if (overrides.players) {
    options.players = *overrides.players;
    options.remote = std::min(options.remote, options.players);
  }
  if (options.players < 0 || options.players > RoamOptions::max_players) {
    throw Misuse("roaming takes 0 to " + std::to_string(RoamOptions::max_players) + " players");
  }
  if (options.remote < 0 || options.remote > options.players)
    throw Misuse("more players are remote than there are");
  const std::vector<Roaming> players = gather_players(simulation, options);
  const RoamWeights weights = draw_weights(simulation, options.actions);
  const auto exists = [&](RoamAction action) { return weights[action] > 0; };
  constexpr auto actions = all_of<RoamAction>();
  if (std::ranges::count_if(actions, exists) > 1 || !exists(RoamAction::walk))
    simulation.scheduler().shuffle();

  Network& network = simulation.network();
  std::vector<std::pair<MachineId, std::shared_ptr<Roamer>>> roamers;
  roamers.reserve(players.size() + 2);
  for (const Roaming& player : players)
    roamers.emplace_back(player.machine,
                         make_player_roamer(network.look(player.machine), player.name, weights));
  const auto has_any = [&](bool (*is_of_kind)(RoamAction)) {
    return std::ranges::any_of(actions,
                               [&](RoamAction action) { return is_of_kind(action) && exists(action); });
  };
  if (has_any(is_game_action)) roamers.emplace_back(host_machine, make_game_roamer(simulation, weights));
  if (has_any(is_session_action)) {
    if (network.client_count() == 0) throw Misuse("kick, quit, shutdown and mark need a remote player");
    roamers.emplace_back(host_machine, make_session_roamer(simulation, weights));
  }
  for (const auto& [machine, roamer] : roamers) {
    network.reach(machine);
    roamer->next_step();
  }
  simulation.scheduler().after(options.duration,
                               [&network, roamers = std::move(roamers), done = std::move(done)] {
                                 for (const auto& [machine, roamer] : roamers) {
                                   network.reach(machine);
                                   roamer->stop();
                                 }
                                 done();
                               });
}

std::unique_ptr<Script> make_roaming_script(RoamOptions options) {
  return std::make_unique<RoamingScript>(std::move(options));
}

}  // namespace levelsim
