#include "sim/check/net/net_checker.h"

#include "sim/check/net/disagreement.h"
#include "sim/check/net/dropped_peer.h"
#include "sim/check/net/early_message.h"
#include "sim/check/net/remote_changes.h"
#include "sim/check/net/remote_holds.h"
#include "sim/check/net/remote_waits.h"

namespace levelsim::check {
namespace {

template <class Reader, class What>
void offer_from(MachineState& where, const What& what, Reader& reader) {
  if constexpr (requires { reader.on(where, what); }) reader.on(where, what);
}

// One stuck machine keeps all the others waiting, and the scenario too. The soft lock with the lowest rank is
// the cause.
enum class Consequence : std::uint8_t { cause, host_waits, client_waits, scenario_waits, none };

Consequence consequence_of(const Finding& finding, const NetState& session) {
  if (finding.kind == FindingKind::departed_wait || finding.kind == FindingKind::disagreement)
    return Consequence::cause;
  if (finding.kind != FindingKind::soft_lock) return Consequence::none;
  if (finding.subject == scenario_name) return Consequence::scenario_waits;
  if (finding.peer.empty())
    return session.find_client(finding.subject) != nullptr ? Consequence::host_waits : Consequence::cause;
  return finding.subject == host_name ? Consequence::client_waits : Consequence::cause;
}

void drop_consequences(std::vector<Finding>& findings, const NetState& session, std::optional<Ending> how) {
  const auto is_lock = [](const Finding& finding) { return finding.kind == FindingKind::soft_lock; };
  // When one machine's wait ends the run, the others are cut off in the middle of whatever they were doing.
  const Time cutoff = session.now - session.setup.checks.settle_limit / 2;
  const auto is_old = [&](const Finding& finding) {
    return finding.at <= cutoff && consequence_of(finding, session) != Consequence::none;
  };
  if (how == Ending::outlasted && std::ranges::any_of(findings, is_old))
    std::erase_if(findings, [&](const Finding& finding) { return is_lock(finding) && !is_old(finding); });

  Consequence nearest = Consequence::none;
  for (const Finding& finding : findings) nearest = std::min(nearest, consequence_of(finding, session));
  std::erase_if(findings, [&](const Finding& finding) {
    return is_lock(finding) && consequence_of(finding, session) > nearest;
  });
}

}  // namespace

struct NetChecker::Checks {
  Checks(const Setup& setup, const Names& names, RunState& hosts_state, Findings& run_findings)
      : findings(run_findings), session(setup, names, hosts_state) {}

  bool is_dropped(const FindingFacts& facts) const {
    // A client's state is the host's, so Disagreement judges it, and the scenario does not run there.
    const bool is_hosts_business =
        (facts.kind == FindingKind::lost_state && facts.subject != session.names[current->name]) ||
        facts.kind == FindingKind::stale_work ||
        (facts.kind == FindingKind::soft_lock && facts.subject == scenario_name);
    return (current->name && is_hosts_business) || waits.takes_over(facts, *current);
  }

  Findings& findings;
  NetState session;
  MachineState* current = &session.host();
  std::optional<Ending> ending;  // the host's
  Disagreement disagreement{session, findings};
  RemoteWaits waits{session, findings};
  EarlyMessage early{session, findings};
  DroppedPeer dropped{session, findings};
  RemoteHolds holds{session, findings};
  RemoteChanges changes{session, findings};
};

NetChecker::NetChecker(const Setup& setup, const Names& names, RunState& hosts_state, Findings& findings)
    : checks_(std::make_unique<Checks>(setup, names, hosts_state, findings)) {
  findings.set_filter([this](const FindingFacts& facts) { return checks_->is_dropped(facts); });
}

NetChecker::~NetChecker() = default;

void NetChecker::set_machine(Name peer, RunState& run_state) {
  NetState& session = checks_->session;
  checks_->current = peer ? &session.client(peer) : &session.host();
  checks_->current->run_state = &run_state;
  checks_->findings.set_machine(session.names[peer]);
}

void NetChecker::on(const Event& event, RunState& run_state) {
  Checks& all = *checks_;
  set_machine(event.peer, run_state);
  all.session.now = event.time;
  all.session.frame = event.frame;
  const auto offer_all = [&](const auto& what, auto&... readers) {
    (offer_from(*all.current, what, readers), ...);
  };
  std::visit(
      [&](const auto& what) {
        offer_all(what, all.waits, all.early, all.dropped, all.holds, all.changes, all.session);
      },
      event.what);
  if (const auto* ended = std::get_if<ev::Ended>(&event.what); ended != nullptr && !event.peer)
    all.ending = ended->how;
  all.findings.set_machine(all.session.names[event.peer]);
}

void NetChecker::keep_names(const NamesInUse& names_in_use) const {
  checks_->session.keep_names(names_in_use);
  checks_->waits.keep_names(names_in_use);
  checks_->changes.keep_names(names_in_use);
}

std::vector<Finding> NetChecker::take_findings() {
  Checks& all = *checks_;
  all.current = &all.session.host();
  all.disagreement.conclude(all.ending);
  all.waits.conclude(all.ending);
  all.holds.conclude(all.ending);
  std::vector<Finding> findings = all.findings.take();
  drop_consequences(findings, all.session, all.ending);
  return findings;
}

}  // namespace levelsim::check
