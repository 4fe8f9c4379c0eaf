#pragma once

#include "sim/check/check.h"
#include "sim/check/waiting/reasons.h"

namespace levelsim::check {

// The guard had to end a wait that no injected fault explains.
class Timeout : public Check {
 public:
  using Check::Check;

  void before(const ev::WaitClosed& e) {
    const Wait* wait = e.how == WaitEnd::timeout ? ledger.waits.open(e.who) : nullptr;
    if (wait == nullptr) return;
    if (!graph_) graph_.emplace(ledger);
    if (graph_->fault_behind(e.who)) return;
    findings.report({FindingKind::timeout, name(e.who), now()}, [&] {
      Story story = explain_wait(ledger, *graph_, *wait);
      story.message =
          fmt::format("timeout in {} at {}: gave up after {} on {}, {}", name_of(e.phase), to_text(now()),
                      to_text(now() - wait->opened_at), name(e.who), story.message);
      return story;
    });
  }
  void on(const FrameEnded& /*e*/) {
    if (graph_) forget_graph();
  }
  void on(const ev::PhaseBegan& /*e*/) { forget_graph(); }
  void on(const NameCensus& /*census*/) { forget_graph(); }

 private:
  LEVELSIM_RARE void forget_graph() { graph_.reset(); }

  // As it was before the first of the waits that time out together, since closing one frees the next.
  std::optional<WaitGraph> graph_;
};

}  // namespace levelsim::check
