#pragma once

#include "sim/check/check.h"
#include "sim/check/waiting/wait_graph.h"

namespace levelsim::check {

// The guard had to end a wait that no injected fault explains.
class Timeout : public Check {
 public:
  using Check::Check;

  void before(const ev::WaitClosed& e) {
    if (e.how != WaitEnd::timeout) return;
    const Wait* wait = run_state.waits.open(e.who);
    if (wait == nullptr && e.phase == run_state.waits.phase() && run_state.known_events.has<ev::WaitOpened>())
      report_lost_report(e);
    // An error that ended the handler is the finding.
    if (wait == nullptr || wait->handler == Wait::Handler::failed) return;
    if (!graph_) graph_.emplace(run_state);
    const FindingFacts facts{FindingKind::timeout, name(e.who), now(), graph_->struck_behind(e.who)};
    const auto explain = [&] {
      Explanation explanation = explain_wait(run_state, *graph_, *wait);
      explanation.message =
          fmt::format("timeout in {} at {}: the game gave up after waiting {} for {}, {}", name_of(e.phase),
                      to_text(now()), to_text(now() - wait->opened_at), name(e.who), explanation.message);
      return explanation;
    };
    graph_->fault_behind(e.who) ? findings.excuse(facts, explain) : findings.report(facts, explain);
  }
  void on(const FrameEnded& /*e*/) { graph_.reset(); }
  void on(const ev::PhaseBegan& /*e*/) { graph_.reset(); }
  void on(const NamesInUse& /*names_in_use*/) { graph_.reset(); }

 private:
  void report_lost_report(const ev::WaitClosed& e) {
    findings.report({FindingKind::timeout, name(e.who), now()}, [&] {
      return Explanation{
          fmt::format("timeout in {} at {}: the game gave up waiting for {}, which had already reported",
                      name_of(e.phase), to_text(now()), name(e.who)),
          advice_on_lost_report(run_state)};
    });
  }

  // The wait graph from before the first of the waits that time out together, since closing one frees the
  // next.
  std::optional<WaitGraph> graph_;
};

}  // namespace levelsim::check
