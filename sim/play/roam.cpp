#include "sim/play/roam.h"

#include "sim/play/roam/roamer.h"

namespace levelsim {
namespace {

// A swarm: leaving actions out of a run lets the others reach states that a mix of all seldom does.
RoamWeights draw_weights(Simulation& simulation, const std::vector<RoamAction>& listed) {
  RoamWeights weights;
  for (const RoamAction action : listed) weights[action] = 1;
  if (!listed.empty()) return weights;

  ChoiceSource& choices = simulation.choices();
  const StreamId stream = choices.stream("roam");
  const Setup& setup = simulation.setup();
  for (const RoamAction action : all_of<RoamAction>()) {
    if (action == RoamAction::sprint && !setup.players.sprint) continue;
    if (action == RoamAction::carry && setup.world.objects.empty()) continue;
    if (action == RoamAction::transition && setup.world.levels.empty()) continue;
    // Half of the draws leave the action out. Walking is always there.
    constexpr std::array<std::uint64_t, 4> odds{3, 1, 1, 1}, weight{0, 1, 3, 9};
    weights[action] =
        weight[choices.weighted(stream, name_of(action), odds)] + (action == RoamAction::walk ? 6 : 0);
  }
  return weights;
}

std::vector<std::string> name_players(Simulation& simulation, std::size_t count) {
  const Players& players = simulation.players();
  std::vector<std::string> names;
  for (const PlayerId id : players.ids()) {
    if (names.size() < count && players.presence(id) != Presence::gone)
      names.emplace_back(simulation.names()[players.name(id)]);
  }
  for (int number = 1; names.size() < count; ++number) {
    const std::string name = "p" + std::to_string(number);
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
  }
  return names;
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

void roam(Simulation& simulation, const RoamOptions& options, Callback done) {
  if (options.players < 0 || options.players > RoamOptions::max_players) {
    throw Misuse("roaming takes 0 to " + std::to_string(RoamOptions::max_players) + " players");
  }
  const RoamWeights weights = draw_weights(simulation, options.actions);
  const auto exists = [&](RoamAction action) { return weights[action] > 0; };
  constexpr auto actions = all_of<RoamAction>();
  if (std::ranges::count_if(actions, exists) > 1 || !exists(RoamAction::walk))
    simulation.scheduler().shuffle();

  std::vector<std::shared_ptr<Roamer>> roamers;
  for (const std::string& name : name_players(simulation, static_cast<std::size_t>(options.players))) {
    roamers.push_back(make_player_roamer(simulation, name, weights));
  }
  if (std::ranges::any_of(actions,
                          [&](RoamAction action) { return is_game_action(action) && exists(action); })) {
    roamers.push_back(make_game_roamer(simulation, weights));
  }
  for (const std::shared_ptr<Roamer>& roamer : roamers) roamer->next_step();
  simulation.scheduler().after(options.duration, [roamers = std::move(roamers), done = std::move(done)] {
    for (const std::shared_ptr<Roamer>& roamer : roamers) roamer->stop();
    done();
  });
}

std::unique_ptr<Script> make_roaming_script(RoamOptions options) {
  return std::make_unique<RoamingScript>(std::move(options));
}

}  // namespace levelsim
