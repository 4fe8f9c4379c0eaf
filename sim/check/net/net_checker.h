#pragma once

#include <memory>

#include "sim/check/findings.h"
#include "sim/check/state/log_signals.h"
#include "sim/model/setup.h"

namespace levelsim::check {

struct Ledger;

// The checks that look at more than one machine.
class NetJudge {
 public:
  NetJudge(const Setup& setup, const Names& names, Ledger& hosts_ledger, Findings& findings);
  ~NetJudge();

  // Before the event reaches its own machine's ledger and checks, whose findings will name that machine.
  void on(const Event& event, Ledger& ledger);
  void turn_to(Name peer, Ledger& ledger);
  void keep_names(const NameCensus& census) const;

  // All findings of the run, without those that only echo another machine's.
  std::vector<Finding> take_findings();

 private:
  struct Checks;
  std::unique_ptr<Checks> checks_;
};

}  // namespace levelsim::check
