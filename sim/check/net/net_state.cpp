#include "sim/check/net/net_state.h"

namespace levelsim::check {

NetState::NetState(const Setup& run_setup, const Names& run_names, RunState& hosts_state)
    : setup(run_setup), names(run_names), host_{.run_state = &hosts_state} {
  if (hosts_state.waits.phase() != Phase::boot) host_.level = hosts_state.levels.current();
}

MachineState& NetState::client(Name name) {
  return clients_.try_emplace(name, MachineState{name}).first->second;
}

const MachineState* NetState::find_client(std::string_view name) const {
  for (const auto& [key, member] : clients_) {
    if (names[key] == name) return &member;
  }
  return nullptr;
}

void NetState::on(MachineState& member, const ev::Connected& e) {
  MachineState::Side& side = member.name ? member.on_client : client(e.who).on_host;
  side = {true, side.connections + 1, now};
  (member.name ? member.to_host : client(e.who).from_host).clear();
}

void NetState::on(MachineState& member, const ev::Disconnected& e) {
  MachineState::Side& side = member.name ? member.on_client : client(e.who).on_host;
  side = {false, side.connections, now};
}

void NetState::on(MachineState& member, const ev::Sent& e) {
  constexpr std::size_t most_in_flight = 1024;  // the checks read only the oldest messages
  std::map<std::int64_t, Time>& on_its_way = member.name ? member.to_host : client(e.to).from_host;
  if (on_its_way.size() < most_in_flight) on_its_way.emplace(e.id, now);
}

void NetState::on(MachineState& member, const ev::Received& e) {
  if (member.name) {
    const auto sent = member.from_host.extract(e.id);
    member.heard_up_to = std::max(member.heard_up_to, sent ? sent.mapped() : now);
  } else if (client(e.from).is_linked()) {
    client(e.from).to_host.erase(e.id);
  }
}

void NetState::on(MachineState& /*member*/, const ev::Partitioned& e) {
  MachineState& cut = client(e.who);
  cut.cut_until = std::max(cut.cut_until.value_or(e.until), e.until);
}

void NetState::on(MachineState& member, const ev::FaultInjected& e) {
  member.was_struck = true;
  if (const auto struck = clients_.find(e.who); struck != clients_.end()) struck->second.was_struck = true;
}

void NetState::on(MachineState& member, const ev::PowerCut& /*e*/) {
  member.level = {};
  member.state.clear();
  member.on_client.open = false;
  if (member.name) return;
  for (auto& [name, other] : clients_) other.on_host.open = false;
}

void NetState::on(MachineState& member, const ev::Frames& e) {
  if (e.length < std::min<Duration>(1s, member.run_state->setup.network.keep_alive)) return;
  const bool has_spike = std::ranges::find(e.causes, WorkKind::spike, &Cause::work) != e.causes.end();
  member.long_frame = {e.start, e.count, e.cost, e.length};
  member.long_frame_fault =
      has_spike ? Fault::frame_spike : member.run_state->faults.delaying_loads_since(e.start);
}

void NetState::on(MachineState& member, const ev::PhaseBegan& e) {
  if (e.phase == Phase::boot) member.level = {};
}

void NetState::set_state(MachineState& member, SceneId scene, Name key, Name value) {
  if (member.name && member.run_state->scenes[scene].is_resident()) member.state[{scene, key}] = value;
}

void NetState::keep_names(const NamesInUse& names_in_use) const {
  for (const auto& [name, member] : clients_) {
    names_in_use.keep(name);
    for (const auto& [key, value] : member.state) {
      names_in_use.keep(key.second);
      names_in_use.keep(value);
    }
  }
}

}  // namespace levelsim::check
