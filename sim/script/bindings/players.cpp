// Players: joining, moving and roaming.

#include "sim/runtime/net/network.h"
#include "sim/runtime/roam/roam.h"
#include "sim/script/bindings/members.h"
#include "sim/script/value.h"

namespace levelsim::script {
namespace {

constexpr double slowest = 1e-6, fastest = 1e9;

// A name keeps the machine that it has.
Simulation& machine_to_join(const Call& call, std::string_view name, const Value& given) {
  constexpr std::int64_t cost_of_a_machine = 4000;
  Network& network = call.simulation.network();
  const Value remote = given["remote"], platform = given["platform"];
  const bool is_remote = remote.boolean_or(platform.is_given() || network.find(name));
  if (!is_remote && platform.is_given())
    platform.fail("is for a remote player; the host's is in the world file");
  if (!is_remote && network.find(name))
    remote.fail("cannot be false, because this player has a machine of its own");
  if (!is_remote) return call.simulation;
  call.script.sandbox.spend(cost_of_a_machine);
  return network.reach(
      network.machine_for(name, platform.is_given() ? &read_platform_option(call, platform) : nullptr));
}

JoinOptions read_join_options(const Call& call, const Value& given) {
  JoinOptions options;
  if (const Value at = given["at"]; at.is_given()) options.at = read_destination(at, call.script.world_names);
  if (const Value speed = given["speed"]; speed.is_given()) options.speed = speed.number(slowest, fastest);
  if (const Value viewpoint = given["viewpoint"]; viewpoint.is_given())
    options.viewpoint = read_point(viewpoint);
  return options;
}

int sim_join(Call& call) {
  const std::string_view name = call["name"].name();
  const Value given = call["options"].with_keys({"at", "speed", "viewpoint", "remote", "platform"});
  const JoinOptions options = read_join_options(call, given);
  Simulation& machine = machine_to_join(call, name, given);
  const auto index = std::make_shared<std::size_t>();
  const PlayerId id = machine.players().join(
      name, options, [&tasks = call.script.tasks, task = call.task().id, index](bool /*ok*/) {
        tasks.resume(task, [index](lua_State* thread) {
          push_object(thread, ObjectKind::player, *index);
          return 1;
        });
      });
  *index = index_on(machine.machine(), id.index());
  // Each join looks through all who came before.
  call.script.sandbox.spend(std::int64_t{10} * id.index());
  return 0;
}

int sim_player(Call& call) {
  const std::string_view name = call["name"].text();
  Network& network = call.simulation.network();
  const MachineId machine = network.find(name) ? network.find(name) : host_machine;
  const PlayerId id = network.look(machine).players().find(name);
  return id ? call.give(ObjectKind::player, index_on(machine, id.index())) : call.give(std::string_view());
}

int sim_players(Call& call) {
  Network& network = call.simulation.network();
  lua_newtable(call.lua);
  lua_Integer count = 0;
  for (const MachineId machine : network.machines()) {
    const Players& players = network.look(machine).players();
    for (const PlayerId id : players.ids()) {
      call.script.sandbox.spend(5);
      if (players.presence(id) == Presence::gone) continue;
      push_object(call.lua, ObjectKind::player, index_on(machine, id.index()));
      lua_rawseti(call.lua, -2, ++count);
    }
  }
  return 1;
}

int sim_roam(Call& call) {
  // Capped, so that one long roam is never taken for a runaway.
  constexpr std::int64_t cost_per_player_second = 200, most_cost = 2'000'000;
  const Value given = call["options"].with_keys({"players", "duration", "actions", "remote", "platforms"});
  RoamOptions options;
  options.players = call.simulation.setup().players.count.value_or(options.players);
  if (const Value players = given["players"]; players.is_given()) {
    options.players = static_cast<int>(players.integer(1, RoamOptions::max_players));
  }
  if (const Value duration = given["duration"]; duration.is_given()) options.duration = duration.duration();
  given["platforms"].each_item(
      [&](const Value& platform) { options.platforms.push_back(&read_platform_option(call, platform)); });
  if (const Value remote = given["remote"]; remote.type() == LUA_TBOOLEAN) {
    options.remote = remote.boolean() ? options.players : 0;
  } else {
    options.remote = static_cast<int>(remote.is_given() ? remote.integer(0, options.players)
                                                        : std::ssize(options.platforms));
  }
  const Value actions = given["actions"];
  actions.each_item(
      [&](const Value& action) { options.actions.push_back(action.named<RoamAction>("action")); });
  if (actions.is_given() && options.actions.empty())
    actions.fail("is empty; leave it out to allow every action");
  call.script.sandbox.spend(
      std::min(most_cost, cost_per_player_second * options.players * (1 + options.duration / 1s)));
  roam(call.simulation, options, call.script.tasks.resumer());
  return 0;
}

int player_walk_to(Call& call) {
  Destination to = read_destination(call["where"], call.script.world_names);
  const Value options = call["options"].with_keys({"sprint", "speed"});
  const bool sprint = options["sprint"].boolean_or(false);
  if (const Value speed = options["speed"]; speed.is_given()) to.speed = speed.number(slowest, fastest);
  call.simulation.players().walk(PlayerId(call.self), to, sprint, call.script.tasks.result_resumer());
  return 0;
}

template <void (Players::*Travel)(PlayerId, const Destination&, Done)>
int player_travel(Call& call) {
  const bool to_entrance = Travel == &Players::respawn && !call["where"].is_given();
  const Destination to =
      to_entrance ? Destination{} : read_destination(call["where"], call.script.world_names);
  if (Travel != &Players::respawn &&
      call.simulation.players().presence(PlayerId(call.self)) == Presence::present)
    call.note_effect(Action::teleport, call.player_name());
  (call.simulation.players().*Travel)(PlayerId(call.self), to, call.script.tasks.result_resumer());
  return 0;
}

template <void (Players::*Order)(PlayerId)>
int player_order(Call& call) {
  (call.simulation.players().*Order)(PlayerId(call.self));
  return 0;
}

int player_die(Call& call) {
  const PlayerId player(call.self);
  Players& players = call.simulation.players();
  if (players.presence(player) == Presence::present) call.note_effect(Action::die, call.player_name());
  // A task that draws lots plays a part in the story, wherever it was started.
  if (call.script.tasks.is_story_running() || call.task().is_random || call.task().has_drawn) {
    players.die(player);
  } else {
    call.simulation.kill(player, {call.script.actor(), Sandbox::position(call.lua)});
  }
  return 0;
}

int player_look(Call& call) {
  call.simulation.players().look(PlayerId(call.self), read_point(call["offset"]));
  return 0;
}

int player_name(Call& call) { return call.give(call.simulation.names()[call.player_name()]); }

int player_position(Call& call) {
  call.script.note(PredicateResult::follows_players);
  return call.give(call.simulation.players().place(PlayerId(call.self)).point);
}

int player_scene(Call& call) {
  call.script.note(PredicateResult::follows_players);
  return call.give(call.simulation.players().scene(PlayerId(call.self)));
}

int player_presence(Call& call) {
  constexpr auto names = spelt("gone", "waiting", "arriving", "present", "dead");
  return call.give(
      names.at(static_cast<std::size_t>(call.simulation.players().presence(PlayerId(call.self)))));
}

int player_is_walking(Call& call) {
  return call.give(call.simulation.players().is_walking(PlayerId(call.self)));
}

template <bool (Contents::*Handle)(PlayerId, ObjectId)>
int player_handle(Call& call) {
  return call.give((call.simulation.contents().*Handle)(
      PlayerId(call.self), call["object"].id_in(call.script.world_names.objects)));
}

}  // namespace

Members sim_player_members() {
  static constexpr Member members[] = {
      {"join", {"name", "options"}, Effect::suspends, Weight::flow, sim_join},
      {"player", {"name"}, Effect::looks, Weight::light, sim_player},
      {"players", {}, Effect::looks, Weight::light, sim_players},
      {"roam", {"options"}, Effect::suspends, Weight::flow, sim_roam},
  };
  return members;
}

Members player_members() {
  static constexpr Member members[] = {
      {"name", {}, Effect::field, Weight::light, player_name},
      {"walk_to", {"where", "options"}, Effect::suspends, Weight::trip, player_walk_to},
      {"teleport", {"where"}, Effect::suspends, Weight::trip, player_travel<&Players::teleport>},
      {"fast_travel", {"where"}, Effect::suspends, Weight::trip, player_travel<&Players::fast_travel>},
      {"respawn", {"where"}, Effect::suspends, Weight::trip, player_travel<&Players::respawn>},
      {"stop", {}, Effect::acts, Weight::step, player_order<&Players::stop>},
      {"die", {}, Effect::acts, Weight::step, player_die},
      {"leave", {}, Effect::acts, Weight::step, player_order<&Players::leave>},
      {"look", {"offset"}, Effect::acts, Weight::step, player_look},
      {"position", {}, Effect::looks, Weight::light, player_position},
      {"scene", {}, Effect::looks, Weight::choice, player_scene},
      {"presence", {}, Effect::looks, Weight::light, player_presence},
      {"is_walking", {}, Effect::looks, Weight::light, player_is_walking},
      {"pick_up", {"object"}, Effect::acts, Weight::step, player_handle<&Contents::pick_up>},
      {"drop", {"object"}, Effect::acts, Weight::step, player_handle<&Contents::drop>},
  };
  return members;
}

}  // namespace levelsim::script
