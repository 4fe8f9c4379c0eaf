#pragma once

#include "sim/check/check.h"

namespace levelsim::check {

// The world came to rest ready, and a request never got its final answer.
class LostRequest : public Check {
 public:
  using Check::Check;

  void on(const ev::Ended& e) {
    if (e.how == Ending::outlasted || run_state.waits.phase() != Phase::ready) return;
    for (const OpenRequest& request : run_state.requests) {
      findings.report({FindingKind::lost_request, subject_of(run_state, request), request.at},
                      [&] { return explain(request); });
    }
  }

 private:
  Explanation explain(const OpenRequest& request) const {
    const bool unguarded = run_state.core.transitions && request.changes_phase() &&
                           world.flow.overlap >= FlowSettings::Overlap::drop;
    return {fmt::format("lost request at {}: {} was {}, although the game has come to rest",
                        to_text(request.at), describe(run_state, request),
                        request.answer ? fmt::format("{} and never finished", name_of(*request.answer))
                                       : "never answered"),
            unguarded ? "Set flow.overlap to queue, refuse or interrupt."
                      : "Answer every request as done, refused, interrupted or failed."};
  }
};

}  // namespace levelsim::check
