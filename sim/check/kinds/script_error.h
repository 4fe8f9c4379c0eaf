#pragma once

#include "sim/check/check.h"

namespace levelsim::check {

// The game's own Lua raised an error that it did not catch.
class ScriptError : public Check {
 public:
  using Check::Check;

  void on(const ev::ScriptError& e) {
    findings.report({FindingKind::script_error, name(e.where), now()}, [&] {
      return Story{fmt::format("script error at {} in a task of {}: {}: {}", to_text(now()), name(e.who),
                               name(e.where), name(e.message)),
                   "Replay the run to see what led up to the error. It ended the task that raised it."};
    });
  }
};

}  // namespace levelsim::check
