#pragma once

#include "sim/check/check.h"

namespace levelsim::check {

// The scenario's own `check` and `sometimes`.
class Assertion : public Check {
 public:
  using Check::Check;

  void on(const ev::CheckFailed& e) {
    findings.report({FindingKind::assertion, name(e.check), now()}, [&] {
      const std::string where = e.where ? fmt::format(" ({})", name(e.where)) : "";
      return Explanation{fmt::format("check '{}' failed at {}{}", name(e.check), to_text(now()), where),
                         "Replay the run to see what led up to it."};
    });
  }
  void on(const ev::Sometimes& e) {
    const std::string check(name(e.check));
    if (sometimes_.size() < Findings::most_of_a_kind || sometimes_.contains(check))
      sometimes_[check] |= e.held;
  }

  void conclude(RunResult& run_result) { run_result.sometimes = std::move(sometimes_); }

 private:
  std::map<std::string, bool> sometimes_;
};

// The game's own Lua raised an error that it did not catch.
class ScriptError : public Check {
 public:
  using Check::Check;

  void on(const ev::ScriptError& e) {
    findings.report({FindingKind::script_error, name(e.where), now()}, [&] {
      return Explanation{fmt::format("script error at {} in a task of {}: {}: {}", to_text(now()),
                                     name(e.who), name(e.where), name(e.message)),
                         "Replay the run to see what led up to the error. It ended the task that raised it."};
    });
  }
};

}  // namespace levelsim::check
