#pragma once

#include <memory>

#include "sim/check/findings.h"
#include "sim/check/state/log_signals.h"
#include "sim/model/setup.h"

namespace levelsim::check {

struct RunState;

// The checks that look at more than one machine.
class NetChecker {
 public:
  NetChecker(const Setup& setup, const Names& names, RunState& hosts_state, Findings& findings);
  ~NetChecker();

  // Call before the event reaches its own machine's RunState and checks, whose findings will name that
  // machine.
  void on(const Event& event, RunState& run_state);
  void set_machine(Name peer, RunState& run_state);
  void keep_names(const NamesInUse& names_in_use) const;

  // All findings of the run, without those that only echo another machine's.
  std::vector<Finding> take_findings();

 private:
  struct Checks;
  std::unique_ptr<Checks> checks_;
};

}  // namespace levelsim::check
