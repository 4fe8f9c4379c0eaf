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
void offer_from(Member& where, const What& what, Reader& reader) {
  if constexpr (requires { reader.on(where, what); }) reader.on(where, what);
}

// One stuck machine keeps all the others waiting, and the scenario too. The lowest of these is the cause.
enum class Echo : std::uint8_t { cause, host_waits, client_waits, scenario_waits, none };

Echo echo_of(const Finding& finding, const Session& session) {
  if (finding.kind == FindingKind::departed_wait || finding.kind == FindingKind::disagreement)
    return Echo::cause;
  if (finding.kind != FindingKind::soft_lock) return Echo::none;
  if (finding.subject == scenario_name) return Echo::scenario_waits;
  if (finding.peer.empty())
    return session.find_client(finding.subject) != nullptr ? Echo::host_waits : Echo::cause;
  return finding.subject == host_name ? Echo::client_waits : Echo::cause;
}

void drop_echoes(std::vector<Finding>& findings, const Session& session, std::optional<Ending> how) {
  const auto is_lock = [](const Finding& finding) { return finding.kind == FindingKind::soft_lock; };
  // When one machine's wait ends the run, the others are cut off in the middle of whatever they were doing.
  const Time cutoff = session.now - session.setup.checks.settle_limit / 2;
  const auto is_old = [&](const Finding& finding) {
    return finding.at <= cutoff && echo_of(finding, session) != Echo::none;
  };
  if (how == Ending::outlasted && std::ranges::any_of(findings, is_old))
    std::erase_if(findings, [&](const Finding& finding) { return is_lock(finding) && !is_old(finding); });

  Echo nearest = Echo::none;
  for (const Finding& finding : findings) nearest = std::min(nearest, echo_of(finding, session));
  std::erase_if(findings, [&](const Finding& finding) {
    return is_lock(finding) && echo_of(finding, session) > nearest;
  });
}

}  // namespace

struct NetJudge::Checks {
  Checks(const Setup& setup, const Names& names, Ledger& hosts_ledger, Findings& run_findings)
      : findings(run_findings), session(setup, names, hosts_ledger) {}

  bool is_void(const Claim& claim) const {
    // A client's state is the host's, so Disagreement judges it, and the scenario does not run there.
    const bool is_hosts_business = claim.kind == FindingKind::lost_state ||
                                   (claim.kind == FindingKind::soft_lock && claim.subject == scenario_name);
    return (current->name && is_hosts_business) || waits.takes_over(claim, *current);
  }

  Findings& findings;
  Session session;
  Member* current = &session.host();
  std::optional<Ending> ending;  // the host's
  Disagreement disagreement{session, findings};
  RemoteWaits waits{session, findings};
  EarlyMessage early{session, findings};
  DroppedPeer dropped{session, findings};
  RemoteHolds holds{session, findings};
  RemoteChanges changes{session, findings};
};

NetJudge::NetJudge(const Setup& setup, const Names& names, Ledger& hosts_ledger, Findings& findings)
    : checks_(std::make_unique<Checks>(setup, names, hosts_ledger, findings)) {
  findings.screen([this](const Claim& claim) { return checks_->is_void(claim); });
}

NetJudge::~NetJudge() = default;

void NetJudge::turn_to(Name peer, Ledger& ledger) {
  Session& session = checks_->session;
  checks_->current = peer ? &session.client(peer) : &session.host();
  checks_->current->ledger = &ledger;
  checks_->findings.turn_to(session.names[peer]);
}

void NetJudge::on(const Event& event, Ledger& ledger) {
  Checks& all = *checks_;
  turn_to(event.peer, ledger);
  all.session.now = event.time;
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
  all.findings.turn_to(all.session.names[event.peer]);
}

void NetJudge::keep_names(const NameCensus& census) const {
  checks_->session.keep_names(census);
  checks_->waits.keep_names(census);
  checks_->changes.keep_names(census);
}

std::vector<Finding> NetJudge::take_findings() {
  Checks& all = *checks_;
  all.current = &all.session.host();
  all.disagreement.conclude(all.ending);
  all.waits.conclude(all.ending);
  all.holds.conclude(all.ending);
  std::vector<Finding> findings = all.findings.take();
  drop_echoes(findings, all.session, all.ending);
  return findings;
}

}  // namespace levelsim::check
