#include "sim/check/checker.h"

#include "sim/check/coverage/coverage.h"
#include "sim/check/digest.h"
#include "sim/check/kinds/bad_save.h"
#include "sim/check/kinds/death_loop.h"
#include "sim/check/kinds/dirty_restart.h"
#include "sim/check/kinds/duplicate.h"
#include "sim/check/kinds/growth.h"
#include "sim/check/kinds/hitch.h"
#include "sim/check/kinds/lasting_state.h"
#include "sim/check/kinds/late_scene.h"
#include "sim/check/kinds/leak.h"
#include "sim/check/kinds/lost_object.h"
#include "sim/check/kinds/lost_player_state.h"
#include "sim/check/kinds/lost_request.h"
#include "sim/check/kinds/lost_state.h"
#include "sim/check/kinds/no_ground.h"
#include "sim/check/kinds/open_ticket.h"
#include "sim/check/kinds/out_of_memory.h"
#include "sim/check/kinds/overlap.h"
#include "sim/check/kinds/scripts.h"
#include "sim/check/kinds/slow_load.h"
#include "sim/check/kinds/soft_lock.h"
#include "sim/check/kinds/stale_report.h"
#include "sim/check/kinds/stale_work.h"
#include "sim/check/kinds/thrash.h"
#include "sim/check/kinds/timeout.h"
#include "sim/check/kinds/unloaded_in_use.h"
#include "sim/check/kinds/wait_cycle.h"
#include "sim/check/kinds/wrong_level.h"
#include "sim/check/kinds/wrong_needs.h"
#include "sim/check/net/net_checker.h"
#include "sim/check/statistics.h"

namespace levelsim {
namespace check {

// One of each check, with every call resolved at compile time.
template <class... Kinds>
class CheckList : Kinds... {
 public:
  CheckList(const RunState& run_state, Findings& findings) : Kinds(run_state, findings)... {}

  template <class What>
  void before(const What& what) {
    (warn<Kinds>(*this, what), ...);
  }
  template <class What>
  void on(const What& what) {
    deliver(what, static_cast<Kinds&>(*this)...);
  }
  void conclude(RunResult& run_result) { (ask<Kinds>(*this, run_result), ...); }

 private:
  template <class Kind, class What>
  static void warn(Kind& kind, const What& what) {
    if constexpr (requires { kind.before(what); }) kind.before(what);
  }
  template <class Kind>
  static void ask(Kind& kind, RunResult& run_result) {
    if constexpr (requires { kind.conclude(run_result); }) kind.conclude(run_result);
  }
};

using AllChecks =
    CheckList<Statistics, SoftLock, Timeout, Hitch, LateScene, Thrash, Leak, Duplicate, OutOfMemory,
              Assertion, NoGround, WrongNeeds, UnloadedInUse, OpenTicket, StaleReport, Overlap, LostRequest,
              DirtyRestart, LostState, LostObject, BadSave, WaitCycle, ScriptError, WrongLevel, StaleWork,
              DeathLoop, LostPlayerState, Growth, LastingState, SlowLoad, Coverage>;

// One machine's RunState and checks.
struct MachineChecker {
  MachineChecker(const Setup& setup, const Platform& platform, const Names& names, NeedsPolicy policy,
                 CoreParts core, Findings& findings)
      : run_state(setup, platform, names, /*with_triggers=*/policy == NeedsPolicy::world, core),
        checks(run_state, findings) {}

  template <class What>
  void read(const Event& event, const What& what) {
    if (event.frame != run_state.clock.frame || event.time != run_state.clock.now) begin_frame(event);
    if constexpr (std::is_same_v<What, ev::Ended>) checks.on(FrameEnded{event.frame});
    checks.before(what);
    run_state.record(what);
    if constexpr (Reads<Players, What>) deliver_passages();
    checks.on(what);
  }

  template <class What>
  void hear(const What& log_signal) {
    if constexpr (std::is_same_v<What, LogStopped>) {
      if (run_state.has_ended) return;
      checks.on(FrameEnded{run_state.clock.frame, /*is_cut=*/true});
    }
    run_state.record(log_signal);
    checks.on(log_signal);
  }

  void begin_frame(const Event& event) {
    checks.on(FrameEnded{event.frame});
    run_state.clock.move_to(event.time, event.frame);
    if (run_state.players.is_behind()) catch_up();
  }

  void catch_up() {
    run_state.players.catch_up([this](const Passage& passage) { checks.on(passage); });
  }

  void deliver_passages() {
    for (const Passage& passage : run_state.players.passages()) checks.on(passage);
    run_state.players.passages().clear();
  }

  RunState run_state;
  AllChecks checks;
};

struct RemoteMachine {
  Platform platform;
  std::optional<MachineChecker> checker;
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

void add_machine(RunResult& run_result, std::string_view name, const Platform& platform, RunResult own) {
  run_result.steps += own.steps;
  run_result.faults += own.faults;
  if (own.least_lead && (!run_result.least_lead || own.least_lead->time < run_result.least_lead->time))
    run_result.least_lead = own.least_lead;
  for (std::size_t i = 0; i < stimulus_count; ++i) run_result.coverage.met[i] |= own.coverage.met[i];
  for (const auto& [level, time] : own.load_times)
    run_result.load_times[level] = std::max(run_result.load_times[level], time);
  run_result.coverage.arose |= own.coverage.arose;
  run_result.coverage.reached.add(own.coverage.reached);
  run_result.machines[std::string(name)] = {platform.name, platform.frame.budget(), std::move(own.frames),
                                            own.peak_memory};
}

}  // namespace check

struct Checker::Checks {
  Checks(const Setup& run_setup, const Names& run_names, NeedsPolicy run_policy, CoreParts core_parts)
      : setup(run_setup),
        names(run_names),
        policy(run_policy),
        core(core_parts),
        digest(names),
        host(setup, setup.platform, names, policy, core, findings) {}

  check::NetChecker& network() { return net ? *net : net.emplace(setup, names, host.run_state, findings); }

  // A machine whose first event does not describe it is taken to be like the host.
  check::MachineChecker& machine(Name peer, const ev::Machine* description = nullptr) {
    if (!peer) return host;
    check::RemoteMachine& remote = remotes[peer];
    if (remote.checker) return *remote.checker;
    network();
    remote.platform = description != nullptr ? check::platform_of(*description, names) : setup.platform;
    return remote.checker.emplace(setup, remote.platform, names, policy, core, findings);
  }

  void route(const Event& event) {
    check::MachineChecker& own = machine(event.peer, std::get_if<ev::Machine>(&event.what));
    network().on(event, own.run_state);
    dispatch(event, own);
  }

  void dispatch(const Event& event, check::MachineChecker& machine) {
    std::visit(
        [&](const auto& what) {
          digest.add(event, what);
          machine.read(event, what);
        },
        event.what);
  }

  template <class Visit>
  void each_machine(const Visit& visit) {
    const auto set_machine = [&](Name peer) {
      if (net) net->set_machine(peer, machine(peer).run_state);
      visit(peer, machine(peer));
    };
    set_machine({});
    for (const auto& entry : remotes) set_machine(entry.first);
  }

  const Setup& setup;
  const Names& names;
  NeedsPolicy policy;
  CoreParts core;
  check::Digest digest;
  check::Findings findings;
  check::MachineChecker host;
  std::map<Name, check::RemoteMachine> remotes;
  std::optional<check::NetChecker> net;  // from the first sign of a second machine
};

Checker::Checker(const Setup& setup, const Names& names, NeedsPolicy policy, CoreParts core)
    : checks_(std::make_unique<Checks>(setup, names, policy, core)) {}

Checker::~Checker() = default;

void Checker::on(const Event& event) {
  if (std::holds_alternative<ev::Logged>(event.what)) return;
  Checks& all = *checks_;
  const bool is_networked = all.net || event.peer || std::holds_alternative<ev::Connected>(event.what);
  is_networked ? all.route(event) : all.dispatch(event, all.host);
}

check::RunState& Checker::run_state(Name peer) { return checks_->machine(peer).run_state; }

void Checker::watch(const std::function<void(const Finding&)>& watcher) { checks_->findings.watch(watcher); }

void Checker::tell(const check::LogSignal& log_signal) {
  checks_->each_machine([&](Name /*peer*/, check::MachineChecker& machine) {
    std::visit([&](const auto& what) { machine.hear(what); }, log_signal);
  });
  if (const auto* names_in_use = std::get_if<check::NamesInUse>(&log_signal);
      names_in_use != nullptr && checks_->net)
    checks_->net->keep_names(*names_in_use);
}

RunResult Checker::take_result() {
  Checks& all = *checks_;
  RunResult run_result;
  all.each_machine([&](Name peer, check::MachineChecker& machine) {
    if (!peer) return machine.checks.conclude(run_result);
    RunResult own;
    machine.checks.conclude(own);
    check::add_machine(run_result, all.names[peer], machine.run_state.platform, std::move(own));
  });
  run_result.findings = all.net ? all.net->take_findings() : all.findings.take();
  run_result.excused = all.findings.take_excused();
  run_result.digest = all.digest.value();
  return run_result;
}

}  // namespace levelsim
