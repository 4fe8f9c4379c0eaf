#include "sim/runtime/roam/roam.h"

#include <utility>

#include "sim/runtime/net/network.h"
#include "sim/runtime/roam/timed_actions.h"

namespace levelsim {
namespace {

// What the world lacks for an action to do anything; empty if nothing.
std::string_view lack_for(RoamAction action, const Setup& setup) {
  if (action == RoamAction::carry && setup.world.objects.empty()) return "objects";
  if (action == RoamAction::transition && setup.world.levels.empty()) return "levels";
  if (action == RoamAction::look && !(setup.players.look > 0)) return "players.look";
  if (action == RoamAction::door && setup.atlas.summary().disabled.empty()) return "disabled volume";
  return {};
}

bool has_repeatable(const RoamWeights& weights) {
  return std::ranges::any_of(repeatable_actions, [&](RoamAction action) { return weights[action] > 0; });
}

RoamWeights listed_weights(Simulation& simulation, const std::vector<RoamAction>& listed) {
  const Setup& setup = simulation.setup();
  const auto lacks_nothing = [&](RoamAction action) { return lack_for(action, setup).empty(); };
  if (std::ranges::none_of(listed, lacks_nothing)) {
    throw Misuse("no action that is listed can happen, because the world has no " +
                 std::string(lack_for(listed.front(), setup)));
  }
  RoamWeights weights;
  for (const RoamAction action : listed) weights[action] = 1;
  if (!lacks_nothing(RoamAction::door)) weights[RoamAction::door] = 0;
  if (weights[RoamAction::mash] > 0 && !has_repeatable(weights))
    throw Misuse("mash repeats a request, so list transition, restart or save too");
  if (has_any(weights_of(RoamerKind::session, weights)) && simulation.network().client_count() == 0)
    throw Misuse("kick, quit, shutdown and mark need a remote player");
  return weights;
}

// A weight of one for each action that would do something of its own.
RoamWeights possible_weights(Simulation& simulation) {
  RoamWeights weights;
  for (const RoamAction action : all_of<RoamAction>()) {
    const bool has_taker = taker_of(action) != RoamerKind::session || simulation.network().client_count() > 0;
    weights[action] = has_taker && lack_for(action, simulation.setup()).empty() ? 1 : 0;
  }
  if (!simulation.setup().players.sprint) weights[RoamAction::sprint] = 0;  // it would be one more walk
  return weights;
}

// A swarm: leaving actions out of a run lets the others reach states that a mix of all seldom does.
RoamWeights draw_weights(ChoiceSource& choices, const RoamWeights& possible) {
  // The actions from `look` on have a stream of their own, so that a replay without it plays without them.
  constexpr std::string_view later_stream = "roam.more";
  const bool has_later = !choices.is_replay() || choices.has_recorded(later_stream);
  RoamWeights weights;
  for (const RoamAction action : all_of<RoamAction>()) {
    const bool is_later = action >= RoamAction::look;
    if (possible[action] == 0 || (is_later && !has_later)) continue;
    if (action == RoamAction::mash && !has_repeatable(weights)) continue;
    // Half of the draws leave the action out. Walking is always there.
    constexpr std::array<std::uint64_t, 4> odds{3, 1, 1, 1}, weight{0, 1, 3, 9};
    const StreamId stream = choices.stream(is_later ? later_stream : "roam");
    weights[action] =
        weight[choices.weighted(stream, name_of(action), odds)] + (action == RoamAction::walk ? 6 : 0);
  }
  return weights;
}

// Makes the machines that new remote players need.
std::vector<RoamingPlayer> gather_players(Simulation& simulation, const RoamOptions& options) {
  const auto count = static_cast<std::size_t>(options.players);
  Network& network = simulation.network();
  std::vector<RoamingPlayer> all;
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
    if (std::ranges::find(all, name, &RoamingPlayer::name) != all.end()) continue;
    MachineId machine = network.find(name);
    if (!machine && count - all.size() <= static_cast<std::size_t>(options.remote)) {
      const std::vector<const Platform*>& platforms = options.platforms;
      machine = network.machine_for(name, platforms.empty() ? nullptr : platforms[made++ % platforms.size()]);
    }
    all.push_back({name, machine ? machine : host_machine});
  }
  return all;
}

// A roamer for each player, and one of each other kind that `needed` has an action of.
std::vector<PlacedRoamer> make_roamers(Simulation& simulation, const std::vector<RoamingPlayer>& players,
                                       const RoamOdds& odds, const RoamWeights& needed) {
  std::vector<PlacedRoamer> roamers;
  roamers.reserve(players.size() + 3);
  const DoorCount doors = std::make_shared<std::int64_t>(0);
  for (const RoamingPlayer& player : players) {
    roamers.push_back(
        {RoamerKind::player, player.machine,
         make_player_roamer(simulation.network().look(player.machine), player.name, odds, doors)});
  }
  const auto needs = [&](RoamerKind kind) { return has_any(weights_of(kind, needed)); };
  if (needs(RoamerKind::game))
    roamers.push_back({RoamerKind::game, host_machine, make_game_roamer(simulation, odds)});
  if (needs(RoamerKind::session))
    roamers.push_back({RoamerKind::session, host_machine, make_session_roamer(simulation, odds)});
  if (needs(RoamerKind::doors))
    roamers.push_back({RoamerKind::doors, host_machine, make_door_roamer(simulation, odds, players, doors)});
  return roamers;
}

RoamOptions with_overrides(RoamOptions options, const RoamOverrides& overrides) {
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
  return options;
}

// Of roams that overlap only the first does, since a replay could not tell which had taken each step.
bool gets_timed_steps(Simulation& simulation, Duration duration) {
  ChoiceSource& choices = simulation.choices();
  const Time now = simulation.clock().now();
  return choices.has_recorded(timed_stream) &&
         choices.reserve(choices.stream(timed_stream), now, now + duration);
}

class RoamingScript final : public Script {
 public:
  explicit RoamingScript(std::optional<RoamOptions> options) : options_(std::move(options)) {}

  void start(Simulation& simulation) override {
    const RoamOptions worlds_own{.players = simulation.setup().players.count.value_or(RoamOptions{}.players)};
    roam(simulation, options_.value_or(worlds_own), [&simulation] { simulation.finish(); });
  }

 private:
  std::optional<RoamOptions> options_;
};

}  // namespace

void roam(Simulation& simulation, RoamOptions options, Callback done) {
  simulation.note_roaming();
  options = with_overrides(std::move(options), simulation.options().roam);
  const std::vector<RoamingPlayer> players = gather_players(simulation, options);
  const bool is_listed = !options.actions.empty();
  RoamWeights allowed =
      is_listed ? listed_weights(simulation, options.actions) : possible_weights(simulation);
  const RoamWeights weights = is_listed ? allowed : draw_weights(simulation.choices(), allowed);
  if (!has_only_walks(weights)) simulation.scheduler().shuffle();

  for (const RoamAction action : all_of<RoamAction>()) {
    if (players.empty() && taker_of(action) == RoamerKind::player) allowed[action] = 0;
  }
  const bool is_timed =
      has_any(allowed) && !has_only_walks(allowed) && gets_timed_steps(simulation, options.duration);
  std::vector<PlacedRoamer> roamers =
      make_roamers(simulation, players, {weights, allowed}, is_timed ? allowed : weights);
  Network& network = simulation.network();
  for (const auto& [kind, machine, roamer] : roamers) {
    network.reach(machine);
    if (kind == RoamerKind::player || has_any(roamer->weights())) roamer->next_step();
  }
  const auto timed = is_timed ? std::make_shared<TimedActions>(simulation, roamers, allowed) : nullptr;
  simulation.scheduler().after(options.duration,
                               [&network, timed, roamers = std::move(roamers), done = std::move(done)] {
                                 if (timed) timed->stop();
                                 for (const PlacedRoamer& each : roamers) {
                                   network.reach(each.machine);
                                   each.roamer->stop();
                                 }
                                 done();
                               });
  if (timed) timed->go_on();
}

std::unique_ptr<Script> make_roaming_script() { return std::make_unique<RoamingScript>(std::nullopt); }

std::unique_ptr<Script> make_roaming_script(RoamOptions options) {
  return std::make_unique<RoamingScript>(std::move(options));
}

}  // namespace levelsim
