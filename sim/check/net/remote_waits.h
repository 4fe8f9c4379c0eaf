#pragma once

#include "sim/check/net/net_state.h"

namespace levelsim::check {

// Checks the waits of one machine for another: a wait for a machine that has gone, a wait that timed out, and
// a wait that never ends.
class RemoteWaits : public NetCheck {
 public:
  using NetCheck::NetCheck;

  // The other checks take such a wait for a participant's, and would explain it wrongly.
  bool takes_over(const FindingFacts& facts, const MachineState& where) const {
    if (is_reporting_ || (facts.kind != FindingKind::soft_lock && facts.kind != FindingKind::timeout))
      return false;
    return where.name ? facts.subject == host_name : session.find_client(facts.subject) != nullptr;
  }

  void on(const MachineState& where, const ev::Disconnected& e) {
    if (where.run_state->waits.open(e.who) != nullptr)
      departed_.try_emplace({where.name, e.who}, Gone{now(), session.frame});
  }
  void on(const MachineState& where, const ev::WaitOpened& e) {
    const auto other = session.clients().find(e.who);
    if (!where.name && other != session.clients().end() && other->second.on_host.connections > 0 &&
        !other->second.on_host.open)
      departed_.try_emplace({where.name, e.who}, Gone{other->second.on_host.since, session.frame});
  }
  void on(const MachineState& where, const ev::WaitClosed& e) {
    const Wait* wait = where.run_state->waits.open(e.who);
    // A client that has joined again is on the list twice, and its newer entry is the one that reports.
    if (e.how == WaitEnd::reported && where.run_state->waits.all().count(e.who) > 1) return;
    const auto departure = departed_.extract({where.name, e.who});
    if (wait == nullptr) return;
    if (departure &&
        (e.how == WaitEnd::timeout || (now() - std::max(departure.mapped().since, wait->opened_at) > grace &&
                                       session.frame - departure.mapped().frame > reaction_frames)))
      return tell_departed(where, e.who, departure.mapped().since, fmt::format("until {}", to_text(now())));
    const MachineState* awaited = machine_called(where, session.names[e.who]);
    if (awaited == nullptr) return;
    if (e.how == WaitEnd::timeout && !where.name) {
      // A client that was cut off until shortly before the wait may still have been catching up.
      const bool was_cut_off = awaited->cut_until >= wait->opened_at - (now() - wait->opened_at);
      tell(where,
           {FindingKind::timeout, session.names[e.who], now(),
            was_cut_off ? std::optional(Fault::partition) : std::nullopt},
           {fmt::format("timeout in {} at {}: the game gave up after waiting {} for {}, {}", name_of(e.phase),
                        to_text(now()), to_text(now() - wait->opened_at), session.names[e.who],
                        explain(*awaited)),
            advice(*awaited)},
           /*is_excused=*/was_cut_off || awaited->was_struck);
    } else if (wait->opened_at < where.run_state->overdue_before(now())) {
      tell_lock(where, *wait, *awaited, too_long);
    }
  }
  void on(const MachineState& where, const ev::PhaseBegan& /*e*/) { forget(where); }
  void on(const MachineState& where, const ev::PowerCut& /*e*/) { forget(where); }
  void keep_names(const NamesInUse& names_in_use) const {
    for (const auto& [pair, gone] : departed_) names_in_use.keep(pair.second);
  }

  void conclude(std::optional<Ending> how) {
    judge_open_waits(session.host(), how);
    for (const auto& [name, client] : session.clients()) {
      if (client.run_state != nullptr) judge_open_waits(client, how);
    }
  }

 private:
  struct Gone {
    Time since;
    std::int64_t frame;  // in which the machine that waits could first know
  };

  // A driver may look at its wait list only now and then. One long frame may take longer still.
  static constexpr Duration grace = 1s;
  static constexpr std::string_view too_long = "the wait took longer than checks.settle_limit";

  void forget(const MachineState& where) {
    std::erase_if(departed_, [&](const auto& entry) { return entry.first.first == where.name; });
  }

  void judge_open_waits(const MachineState& where, std::optional<Ending> how) {
    const Waits& waits = where.run_state->waits;
    const Time end = where.run_state->clock.now;
    for (const Wait& wait : waits.all()) {
      const std::string_view who = session.names[wait.who];
      const bool is_locked =
          how == Ending::stuck || end - wait.opened_at >= session.setup.checks.settle_limit / (how ? 2 : 1);
      if (const auto departure = departed_.find({where.name, wait.who}); departure != departed_.end()) {
        if (is_locked || end - departure->second.since > grace)
          tell_departed(where, wait.who, departure->second.since, "until the run ended");
        continue;
      }
      const MachineState* other = machine_called(where, who);
      if (other == nullptr || !is_locked) continue;
      tell_lock(
          where, wait, *other,
          how == Ending::stuck ? "the game is stuck, with nothing left that could end the wait" : too_long);
    }
  }

  // Null if that name on the wait list of `where` is not another machine's.
  const MachineState* machine_called(const MachineState& where, std::string_view who) const {
    return !where.name ? session.find_client(who) : who == host_name ? &session.host() : nullptr;
  }

  void tell_lock(const MachineState& where, const Wait& wait, const MachineState& other,
                 std::string_view diagnosis) {
    const std::string_view who = session.names[wait.who];
    tell(
        where, {FindingKind::soft_lock, who, wait.opened_at},
        {fmt::format("soft lock in {} at {}: waiting for {}, {}; {}", name_of(where.run_state->waits.phase()),
                     to_text(wait.opened_at), who, explain(other), diagnosis),
         advice(other)});
  }

  bool waits_for_host(const MachineState& client) const {
    const Wait* wait = client.run_state != nullptr ? client.run_state->waits.first_open() : nullptr;
    return wait != nullptr && session.names[wait->who] == host_name;
  }

  std::string explain(const MachineState& other) const {
    if (other.run_state == nullptr) return "whose machine has no log";
    const Waits& waits = other.run_state->waits;
    if (waits_for_host(other))
      return fmt::format("which had done its part at {} and waits for the host",
                         to_text(waits.first_open()->opened_at));
    const Wait* wait = waits.first_open();
    return fmt::format("which is in {}{}", name_of(waits.phase()),
                       wait == nullptr ? "" : fmt::format(" and waits for {}", session.names[wait->who]));
  }

  std::string advice(const MachineState& other) const {
    if (!waits_for_host(other)) return "Look at that machine's events for what holds it up.";
    return advise(hosts_state().guards.keep_early_reports, "keep_early_reports",
                  "Keep a client's report even if it comes before the host is ready for it.");
  }

  void tell_departed(const MachineState& where, Name who, Time since, const std::string& until) {
    tell(where, {FindingKind::departed_wait, session.names[who], since},
         {fmt::format("departed wait in {} at {}: {} had disconnected, but was still waited for {}",
                      name_of(where.run_state->waits.phase()), to_text(since), session.names[who], until),
          advise(hosts_state().guards.release_departed, "release_departed",
                 "Take a peer off the wait list when its connection ends.")});
  }

  void tell(const MachineState& where, const FindingFacts& facts, const Explanation& explanation,
            bool is_excused = false) {
    is_reporting_ = true;
    const auto write = [&] { return explanation; };
    is_excused ? excuse(where, facts, write) : report(where, facts, write);
    is_reporting_ = false;
  }

  std::map<std::pair<Name, Name>, Gone> departed_;  // by who waits, and for whom
  bool is_reporting_ = false;
};

}  // namespace levelsim::check
