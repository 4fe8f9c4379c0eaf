#pragma once

#include "sim/check/check.h"

namespace levelsim::check {

// A report came for a phase that was over. It is an error if it was counted towards the running one.
class StaleReport : public Check {
 public:
  using Check::Check;

  void before(const ev::PhaseBegan& /*e*/) {
    const ev::ExtraReport* stale = run_state.waits.first_stale_report();
    if (stale == nullptr) return;
    if (run_state.waits.first_open() == nullptr) return warn();
    findings.report(
        {FindingKind::stale_report, name(stale->who), first_at(), run_state.waits.fault_behind(*stale)}, [&] {
          return Explanation{fmt::format("{}, which then ended without waiting for {}", describe(*stale),
                                         still_awaited(run_state)),
                             advise(run_state.guards.named_tickets, "named_tickets",
                                    "Count a report only towards the phase that it was made for.")};
        });
  }
  void before(const ev::PowerCut& /*e*/) { warn(); }
  void on(const ev::Ended& /*e*/) { warn(); }
  void on(const LogStopped& /*log_signal*/) { warn(); }

 private:
  void warn() {
    for (const ev::ExtraReport& report : run_state.waits.extra_reports()) {
      const bool cut_off = report.closed == WaitEnd::interrupted || report.closed == WaitEnd::timeout;
      if (!report.stale || cut_off) continue;
      const FindingFacts facts{
          FindingKind::stale_report, name(report.who), first_at(), run_state.waits.fault_behind(report), 0,
          Severity::warning};
      const auto explain = [&] {
        return Explanation{describe(report),
                           fmt::format("Make {} report once for each ticket.", name(report.who))};
      };
      facts.fault ? findings.excuse(facts, explain) : findings.report(facts, explain);
    }
  }

  std::string describe(const ev::ExtraReport& report) const {
    return fmt::format("stale report at {}: {} reported for {} after that phase had ended, during {}",
                       to_text(first_at()), name(report.who), name_of(report.phase),
                       name_of(run_state.waits.phase()));
  }

  Time first_at() const { return run_state.waits.first_stale_at(); }
};

}  // namespace levelsim::check
