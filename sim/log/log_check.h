#pragma once

#include <functional>
#include <span>

#include "sim/check/checker.h"
#include "sim/log/read/merged_logs.h"
#include "sim/report/result/result.h"

namespace levelsim {

struct LogCheckOptions {
  NeedsPolicy policy = NeedsPolicy::foreign;
  // Sees each event as the checks do. An implied event is on no line of the log. A name's number may be given
  // to another text once no event has used it for a while.
  std::function<void(const Event& event, const Names& names, bool is_implied)> observer;
};

struct LogCheck {
  ScenarioResult result;
  // Set if the result must not count as a pass: no check applied, or no position lies in any scene.
  std::optional<InputError> nothing_tested;
};

// Applies the checks to the logs of one session, in memory that does not grow with their length. Throws
// InputError. Unless levelsim wrote the logs, their costs are measured, so `setup` loses its assumptions.
LogCheck check_logs(Setup& setup, std::span<const LogSource> sources, const LogCheckOptions& options = {});

}  // namespace levelsim
