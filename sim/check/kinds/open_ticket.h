#pragma once

#include "sim/check/check.h"

namespace levelsim::check {

// A phase ended while someone was still on its wait list.
class OpenTicket : public Check {
 public:
  using Check::Check;

  void before(const ev::PhaseBegan& e) {
    const Waits& waits = run_state.waits;
    if (waits.first_stale_report() != nullptr) return;  // StaleReport reports the cause
    const ev::ExtraReport* extra = waits.extra_reports().empty() ? nullptr : &waits.extra_reports().front();
    const std::optional<Fault> fault = extra == nullptr ? std::nullopt : waits.fault_behind(*extra);
    for (const Wait& wait : waits.all()) {
      findings.report({FindingKind::open_ticket, name(wait.who), now(), fault}, [&] {
        return Explanation{
            fmt::format("open ticket at {}: {} ended and {} began before {} had reported{}", to_text(now()),
                        name_of(waits.phase()), name_of(e.phase), name(wait.who),
                        extra == nullptr ? "" : fmt::format("; {} reported twice", name(extra->who))),
            advice(extra != nullptr)};
      });
    }
  }

 private:
  std::string advice(bool miscounted) const {
    if (!miscounted && run_state.core.transitions && world.flow.overlap == FlowSettings::Overlap::allow) {
      return "Set flow.overlap to queue, refuse or interrupt.";
    }
    return advise(run_state.guards.named_tickets, "named_tickets",
                  "Track who has reported by name, not with a counter, and end a phase only when all have.");
  }
};

}  // namespace levelsim::check
