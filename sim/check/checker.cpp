#include "sim/check/checker.h"

#include "sim/check/coverage/coverage.h"
#include "sim/check/digest.h"
#include "sim/check/kinds/bad_save.h"
#include "sim/check/kinds/dirty_restart.h"
#include "sim/check/kinds/duplicate.h"
#include "sim/check/kinds/hitch.h"
#include "sim/check/kinds/late_scene.h"
#include "sim/check/kinds/leak.h"
#include "sim/check/kinds/lost_object.h"
#include "sim/check/kinds/lost_request.h"
#include "sim/check/kinds/lost_state.h"
#include "sim/check/kinds/no_ground.h"
#include "sim/check/kinds/open_ticket.h"
#include "sim/check/kinds/out_of_memory.h"
#include "sim/check/kinds/overlap.h"
#include "sim/check/kinds/scripts.h"
#include "sim/check/kinds/soft_lock.h"
#include "sim/check/kinds/stale_report.h"
#include "sim/check/kinds/thrash.h"
#include "sim/check/kinds/timeout.h"
#include "sim/check/kinds/unloaded_in_use.h"
#include "sim/check/kinds/wait_cycle.h"
#include "sim/check/kinds/wrong_needs.h"
#include "sim/check/net/net_checker.h"
#include "sim/check/statistics.h"

namespace levelsim {
namespace check {

// One of each check, with every call resolved at compile time.
template <class... Kinds>
class Panel : Kinds... {
 public:
  Panel(const Ledger& ledger, Findings& findings) : Kinds(ledger, findings)... {}

  template <class What>
  void before(const What& what) {
    (warn<Kinds>(*this, what), ...);
  }
  template <class What>
  void on(const What& what) {
    deliver(what, static_cast<Kinds&>(*this)...);
  }
  void conclude(Verdict& verdict) { (ask<Kinds>(*this, verdict), ...); }

 private:
  template <class Kind, class What>
  static void warn(Kind& kind, const What& what) {
    if constexpr (requires { kind.before(what); }) kind.before(what);
  }
  template <class Kind>
  static void ask(Kind& kind, Verdict& verdict) {
    if constexpr (requires { kind.conclude(verdict); }) kind.conclude(verdict);
  }
};

using AllChecks =
    Panel<Statistics, SoftLock, Timeout, Hitch, LateScene, Thrash, Leak, Duplicate, OutOfMemory, Assertion,
          NoGround, WrongNeeds, UnloadedInUse, OpenTicket, StaleReport, Overlap, LostRequest, DirtyRestart,
          LostState, LostObject, BadSave, WaitCycle, ScriptError, Coverage>;

// One machine's ledger and checks.
struct MachineJudge {
  MachineJudge(const Setup& setup, const Platform& platform, const Names& names, NeedsPolicy policy,
               CoreParts core, Findings& findings)
      : ledger(setup, platform, names, /*with_triggers=*/policy == NeedsPolicy::world, core),
        panel(ledger, findings) {}

  template <class What>
  void read(const Event& event, const What& what) {
    if (event.frame != ledger.clock.frame || event.time != ledger.clock.now) begin_frame(event);
    if constexpr (std::is_same_v<What, ev::Ended>) panel.on(FrameEnded{event.frame});
    panel.before(what);
    ledger.record(what);
    if constexpr (Reads<Players, What>) deliver_passages();
    panel.on(what);
  }

  template <class What>
  void hear(const What& aside) {
    if constexpr (std::is_same_v<What, LogStopped>) {
      if (ledger.has_ended) return;
      panel.on(FrameEnded{ledger.clock.frame});
    }
    ledger.record(aside);
    panel.on(aside);
  }

  void begin_frame(const Event& event) {
    panel.on(FrameEnded{event.frame});
    ledger.clock.move_to(event.time, event.frame);
    if (ledger.players.is_behind()) catch_up();
  }

  void catch_up() {
    ledger.players.catch_up([this](const Passage& passage) { panel.on(passage); });
  }

  void deliver_passages() {
    for (const Passage& passage : ledger.players.passages()) panel.on(passage);
    ledger.players.passages().clear();
  }

  Ledger ledger;
  AllChecks panel;
};

struct RemoteMachine {
  Platform platform;
  std::optional<MachineJudge> judge;
};

// As far as the checks care.
Platform platform_of(const ev::Machine& machine, const Names& names) {
  constexpr std::int64_t highest_rate = 1'000'000;
  Platform platform{
      std::string(names[machine.platform]),
      {static_cast<int>(std::clamp<std::int64_t>(machine.rate, 1, highest_rate)), machine.base}};
  if (machine.memory > Bytes{}) platform.memory = machine.memory;
  const std::string assumed = fmt::format(" {} ", names[machine.assumed]);
  for (const WorkKind work : all_of<WorkKind>())
    platform.assumed[work] = assumed.find(fmt::format(" {} ", name_of(work))) != std::string::npos;
  return platform;
}

void add_machine(Verdict& verdict, std::string_view name, const Platform& platform, Verdict own) {
  verdict.steps += own.steps;
  verdict.faults += own.faults;
  if (own.least_lead && (!verdict.least_lead || own.least_lead->time < verdict.least_lead->time))
    verdict.least_lead = own.least_lead;
  for (std::size_t i = 0; i < stimulus_count; ++i) verdict.coverage.met[i] |= own.coverage.met[i];
  verdict.coverage.arose |= own.coverage.arose;
  verdict.coverage.reached.add(own.coverage.reached);
  verdict.machines[std::string(name)] = {platform.name, platform.frame.budget(), std::move(own.frames),
                                         own.peak_memory};
}

}  // namespace check

struct Judge::Checks {
  Checks(const Setup& run_setup, const Names& run_names, NeedsPolicy run_policy, CoreParts core_parts)
      : setup(run_setup),
        names(run_names),
        policy(run_policy),
        core(core_parts),
        digest(names),
        host(setup, setup.platform, names, policy, core, findings) {}

  check::NetJudge& network() { return net ? *net : net.emplace(setup, names, host.ledger, findings); }

  // A machine whose first event does not describe it is taken to be like the host.
  check::MachineJudge& machine(Name peer, const ev::Machine* description = nullptr) {
    if (!peer) return host;
    check::RemoteMachine& remote = remotes[peer];
    if (remote.judge) return *remote.judge;
    network();
    remote.platform = description != nullptr ? check::platform_of(*description, names) : setup.platform;
    return remote.judge.emplace(setup, remote.platform, names, policy, core, findings);
  }

  void route(const Event& event) {
    check::MachineJudge& own = machine(event.peer, std::get_if<ev::Machine>(&event.what));
    network().on(event, own.ledger);
    dispatch(event, own);
  }

  void dispatch(const Event& event, check::MachineJudge& machine) {
    std::visit(
        [&](const auto& what) {
          digest.add(event, what);
          machine.read(event, what);
        },
        event.what);
  }

  template <class Visit>
  void each_machine(const Visit& visit) {
    const auto turn_to = [&](Name peer) {
      if (net) net->turn_to(peer, machine(peer).ledger);
      visit(peer, machine(peer));
    };
    turn_to({});
    for (const auto& entry : remotes) turn_to(entry.first);
  }

  const Setup& setup;
  const Names& names;
  NeedsPolicy policy;
  CoreParts core;
  check::Digest digest;
  check::Findings findings;
  check::MachineJudge host;
  std::map<Name, check::RemoteMachine> remotes;
  std::optional<check::NetJudge> net;  // from the first sign of a second machine
};

Judge::Judge(const Setup& setup, const Names& names, NeedsPolicy policy, CoreParts core)
    : checks_(std::make_unique<Checks>(setup, names, policy, core)) {}

Judge::~Judge() = default;

void Judge::on(const Event& event) {
  Checks& all = *checks_;
  const bool is_networked = all.net || event.peer || std::holds_alternative<ev::Connected>(event.what);
  is_networked ? all.route(event) : all.dispatch(event, all.host);
}

check::Ledger& Judge::ledger(Name peer) { return checks_->machine(peer).ledger; }

void Judge::watch(const std::function<void(const Finding&)>& watcher) { checks_->findings.watch(watcher); }

void Judge::tell(const check::Aside& aside) {
  checks_->each_machine([&](Name /*peer*/, check::MachineJudge& machine) {
    std::visit([&](const auto& what) { machine.hear(what); }, aside);
  });
  if (const auto* census = std::get_if<check::NameCensus>(&aside); census != nullptr && checks_->net)
    checks_->net->keep_names(*census);
}

Verdict Judge::take_verdict() {
  Checks& all = *checks_;
  Verdict verdict;
  all.each_machine([&](Name peer, check::MachineJudge& machine) {
    if (!peer) return machine.panel.conclude(verdict);
    Verdict own;
    machine.panel.conclude(own);
    check::add_machine(verdict, all.names[peer], machine.ledger.platform, std::move(own));
  });
  verdict.findings = all.net ? all.net->take_findings() : all.findings.take();
  verdict.excused = all.findings.take_excused();
  verdict.digest = all.digest.value();
  return verdict;
}

}  // namespace levelsim
