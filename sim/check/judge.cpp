#include "sim/check/judge.h"

#include "sim/check/coverage/coverage.h"
#include "sim/check/digest.h"
#include "sim/check/kinds/assertion.h"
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
#include "sim/check/kinds/soft_lock.h"
#include "sim/check/kinds/stale_report.h"
#include "sim/check/kinds/thrash.h"
#include "sim/check/kinds/timeout.h"
#include "sim/check/kinds/unloaded_in_use.h"
#include "sim/check/kinds/wait_cycle.h"
#include "sim/check/kinds/wrong_needs.h"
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

using AllChecks = Panel<Statistics, SoftLock, Timeout, Hitch, LateScene, Thrash, Leak, Duplicate, OutOfMemory,
                        Assertion, NoGround, WrongNeeds, UnloadedInUse, OpenTicket, StaleReport, Overlap,
                        LostRequest, DirtyRestart, LostState, LostObject, BadSave, WaitCycle, Coverage>;

}  // namespace check

struct Judge::Checks {
  Checks(const Setup& setup, const Names& names, NeedsPolicy policy)
      : digest(names),
        ledger(setup, setup.platform, names, /*with_triggers=*/policy == NeedsPolicy::world),
        panel(ledger, findings) {}

  template <class What>
  void read(const Event& event, const What& what) {
    digest.add(event, what);
    if (event.peer) return;  // the ledger is one machine's
    if (event.frame != ledger.clock.frame || event.time != ledger.clock.now) begin_frame(event);
    if constexpr (std::is_same_v<What, ev::Ended>) panel.on(check::FrameEnded{event.frame});
    panel.before(what);
    ledger.record(what);
    if (!ledger.players.passages().empty()) deliver_passages();
    panel.on(what);
  }

  template <class What>
  void hear(const What& aside) {
    if constexpr (std::is_same_v<What, check::LogStopped>) {
      if (ledger.has_ended) return;
      panel.on(check::FrameEnded{ledger.clock.frame});
    }
    ledger.record(aside);
    panel.on(aside);
  }

  void begin_frame(const Event& event) {
    panel.on(check::FrameEnded{event.frame});
    ledger.clock.move_to(event.time, event.frame);
    ledger.players.catch_up();
    deliver_passages();
  }

  void deliver_passages() {
    for (const check::Passage& passage : ledger.players.passages()) panel.on(passage);
    ledger.players.passages().clear();
  }

  check::Digest digest;
  check::Findings findings;
  check::Ledger ledger;
  check::AllChecks panel;
};

Judge::Judge(const Setup& setup, const Names& names, NeedsPolicy policy)
    : checks_(std::make_unique<Checks>(setup, names, policy)) {}

Judge::~Judge() = default;

void Judge::on(const Event& event) {
  std::visit([&](const auto& what) { checks_->read(event, what); }, event.what);
}

check::Ledger& Judge::ledger(Name /*peer*/) { return checks_->ledger; }

void Judge::watch(const std::function<void(const Finding&)>& watcher) { checks_->findings.watch(watcher); }

void Judge::tell(const check::Aside& aside) {
  std::visit([&](const auto& what) { checks_->hear(what); }, aside);
}

Verdict Judge::take_verdict() {
  Verdict verdict;
  checks_->panel.conclude(verdict);
  verdict.findings = checks_->findings.take();
  verdict.digest = checks_->digest.value();
  return verdict;
}

}  // namespace levelsim
