#include "sim/check/net/net_state.h"

namespace levelsim::check {

Session::Session(const Setup& run_setup, const Names& run_names, Ledger& hosts_ledger)
    : setup(run_setup), names(run_names), host_{.ledger = &hosts_ledger} {
  if (hosts_ledger.waits.phase() != Phase::boot) host_.level = hosts_ledger.levels.current();
}

Member& Session::client(Name name) { return clients_.try_emplace(name, Member{name}).first->second; }

const Member* Session::find_client(std::string_view name) const {
  for (const auto& [key, member] : clients_) {
    if (names[key] == name) return &member;
  }
  return nullptr;
}

void Session::on(Member& member, const ev::Connected& e) {
  Member::Side& side = member.name ? member.on_client : client(e.who).on_host;
  side = {true, side.connections + 1, now};
  (member.name ? member.unheard : client(e.who).untold).clear();
}

void Session::on(Member& member, const ev::Disconnected& e) {
  Member::Side& side = member.name ? member.on_client : client(e.who).on_host;
  side = {false, side.connections, now};
}

void Session::on(Member& member, const ev::Sent& e) {
  constexpr std::size_t most_unheard = 1024;  // the oldest say all that is asked
  std::map<std::int64_t, Time>& on_its_way = member.name ? member.unheard : client(e.to).untold;
  if (on_its_way.size() < most_unheard) on_its_way.emplace(e.id, now);
}

void Session::on(Member& member, const ev::Received& e) {
  if (member.name) {
    const auto sent = member.untold.extract(e.id);
    member.heard_up_to = std::max(member.heard_up_to, sent ? sent.mapped() : now);
  } else if (client(e.from).is_linked()) {
    client(e.from).unheard.erase(e.id);
  }
}

void Session::on(Member& /*member*/, const ev::Partitioned& e) {
  Member& cut = client(e.who);
  cut.cut_until = std::max(cut.cut_until.value_or(e.until), e.until);
}

void Session::on(Member& member, const ev::FaultInjected& e) {
  member.was_struck = true;
  if (const auto struck = clients_.find(e.who); struck != clients_.end()) struck->second.was_struck = true;
}

void Session::on(Member& member, const ev::PowerCut& /*e*/) {
  member.level = {};
  member.state.clear();
  member.on_client.open = false;
  if (member.name) return;
  for (auto& [name, other] : clients_) other.on_host.open = false;
}

void Session::on(Member& member, const ev::Frames& e) {
  if (e.length < std::min<Duration>(1s, member.ledger->setup.network.keep_alive)) return;
  const bool has_spike = std::ranges::find(e.causes, WorkKind::spike, &Cause::work) != e.causes.end();
  member.long_frame = {e.start, e.count, e.cost, e.length};
  member.long_frame_fault =
      has_spike ? Fault::frame_spike : member.ledger->faults.delaying_loads_since(e.start);
}

void Session::on(Member& member, const ev::PhaseBegan& e) {
  if (e.phase == Phase::boot) member.level = {};
}

void Session::set_state(Member& member, SceneId scene, Name key, Name value) {
  if (member.name && member.ledger->scenes[scene].is_resident()) member.state[{scene, key}] = value;
}

void Session::keep_names(const NameCensus& census) const {
  for (const auto& [name, member] : clients_) {
    census.keep(name);
    for (const auto& [key, value] : member.state) {
      census.keep(key.second);
      census.keep(value);
    }
  }
}

}  // namespace levelsim::check
