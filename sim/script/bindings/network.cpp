// Remote players' machines, and their connections.

#include "sim/runtime/net/network.h"
#include "sim/script/bindings/members.h"
#include "sim/world/platform_file.h"

namespace levelsim::script {
namespace {

MachineId client_of(const Call& call) {
  if (call.simulation.machine() == host_machine)
    throw Misuse("this player is on the host; join it with remote = true");
  return call.simulation.machine();
}

int player_machine(Call& call) {
  return call.give(ObjectKind::machine, index_on(call.simulation.machine(), 0));
}
int player_remote(Call& call) { return call.give(call.simulation.machine() != host_machine); }

int player_kick(Call& call) {
  call.script.simulation.peers().kick(client_of(call));
  return 0;
}

int player_cut_off(Call& call) {
  call.script.simulation.peers().cut_off(client_of(call), call["duration"].duration());
  return 0;
}

int sim_shutdown(Call& call) {
  call.simulation.peers().shut_down();
  return 0;
}

int machine_name(Call& call) {
  return call.give(call.simulation.names()[call.simulation.network().name(call.simulation.machine())]);
}

}  // namespace

bool works_on_any_machine(std::string_view member) {
  constexpr auto shared =
      spelt("phase", "level", "offset", "hud", "state", "memory", "is_streaming", "fail_reads", "set_state",
            "get_state", "participant", "charge", "charge_each_frame", "use_memory", "count", "temporary");
  return std::ranges::find(shared, member) != shared.end();
}

const Platform& read_platform_option(const Call& call, const Value& value) {
  NamedPlatforms& known = call.script.platforms;
  const Location where = call.script.sandbox.where(call.lua);
  const std::pair key(where.file, std::string(value.name()));
  auto found = known.find(key);
  if (found == known.end()) {
    NamedPlatform read;
    read.platform = read_platform(key.second, where, read.sources);
    found = known.emplace(key, std::move(read)).first;
  }
  call.script.sources.insert(found->second.sources.begin(), found->second.sources.end());
  return found->second.platform;
}

Members sim_network_members() {
  static constexpr Member members[] = {{"shutdown", {}, Effect::acts, Weight::flow, sim_shutdown}};
  return members;
}

Members player_network_members() {
  static constexpr Member members[] = {
      {"machine", {}, Effect::field, Weight::light, player_machine},
      {"remote", {}, Effect::field, Weight::light, player_remote},
      {"kick", {}, Effect::acts, Weight::trip, player_kick},
      {"cut_off", {"duration"}, Effect::acts, Weight::step, player_cut_off},
  };
  return members;
}

Members machine_members() {
  static constexpr Member members[] = {{"name", {}, Effect::field, Weight::light, machine_name}};
  return members;
}

}  // namespace levelsim::script
