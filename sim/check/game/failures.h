#pragma once

#include "sim/check/game/game_check.h"

namespace levelsim::check {

// What needs no judging: a script's error, an engine that crashed or hung, and a scenario's own checks.
class GameFailures final : public GameCheck {
 public:
  using GameCheck::GameCheck;

  void on(const Event& event) override {
    const Happening& what = event.what;
    if (const auto* tried = std::get_if<ev::Tried>(&what)) tried_ = context.text(tried->on);
    if (const auto* fault = std::get_if<ev::FaultInjected>(&what);
        fault != nullptr && fault->fault == Fault::read_error)
      doomed_.insert(fault->who);
    if (const auto* loaded = std::get_if<ev::FileLoaded>(&what);
        loaded != nullptr && loaded->failed && doomed_.contains(loaded->file))
      struck_at_ = event.time;
    if (const auto* failed = std::get_if<ev::GameError>(&what)) note(*failed);
    if (const auto* failed = std::get_if<ev::EngineFailed>(&what)) {
      const std::string where = context.text(failed->where);
      add(FindingKind::driver_crash, where.empty() ? context.text(failed->how) : where, Severity::error,
          fmt::format("engine failure at {}: {}{}", to_text(state.now), context.names[failed->text],
                      in_brackets(where)),
          context.names[failed->how] == "hang"
              ? "Look for an endless loop, or for threads that wait for each other."
              : "Look for an object that is used after it was freed.");
    }
    if (const auto* failed = std::get_if<ev::CheckFailed>(&what)) {
      add(FindingKind::assertion, context.text(failed->check), Severity::error,
          fmt::format("check failed at {}: {}{}", to_text(state.now), context.names[failed->check],
                      in_brackets(context.names[failed->where])),
          "Replay the run to see what led to it.");
    }
    if (const auto* sometimes = std::get_if<ev::Sometimes>(&what))
      sometimes_[context.text(sometimes->check)] |= sometimes->held;
  }

  void judge(const CalmPlay& /*calm*/, Findings& findings, RunResult& run_result) const override {
    run_result.sometimes = sometimes_;
    for (const Failure& failure : failures_) {
      findings.report({failure.kind, failure.subject, failure.at, failure.fault, 0, failure.severity},
                      [&] { return failure.explanation; });
    }
  }

 private:
  struct Failure {
    FindingKind kind;
    std::string subject;
    Severity severity;
    Time at;
    std::optional<Fault> fault;
    Explanation explanation;
  };

  void note(const ev::GameError& failed) {
    constexpr auto advice =
        spelt("Mend that line. After a wait, check that each object it uses is still there.",
              "The engine refused that call and the script went on; see whether it matters.",
              "This comes of running without a screen or a network, so players will not see it.");
    add(FindingKind::script_error, context.text(failed.where),
        failed.source == ErrorSource::script ? Severity::error : Severity::warning,
        fmt::format("script error at {}: {}: {}", to_text(state.now), context.names[failed.where],
                    context.names[failed.text]),
        advice[static_cast<std::size_t>(failed.source)]);
  }

  void add(FindingKind kind, std::string subject, Severity severity, std::string message,
           std::string_view advice) {
    if (!tried_.empty()) message += fmt::format("; the player had just tried {} as a way out", tried_);
    const bool is_struck = struck_at_ && state.now - *struck_at_ < 2s;
    failures_.push_back({kind,
                         std::move(subject),
                         severity,
                         state.now,
                         is_struck ? std::optional(Fault::read_error) : std::nullopt,
                         {std::move(message), std::string(advice)}});
  }

  std::vector<Failure> failures_;
  std::map<std::string, bool> sometimes_;
  std::string tried_;
  std::set<Name> doomed_;  // files
  std::optional<Time> struck_at_;
};

}  // namespace levelsim::check
