#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "sim/model/faults.h"
#include "sim/model/finding.h"

namespace levelsim::check {

// All of a finding that costs nothing to work out.
struct Claim {
  FindingKind kind;
  std::string_view subject;  // lasts as long as the run
  Time at;
  std::optional<Fault> fault;  // the injected one that caused it
  std::int64_t badness = 0;
  Severity severity = Severity::error;
};

struct Story {
  std::string message, advice;
};

// Keeps one finding for each identity: one that needs no fault if there is any, and of those the first of
// the worst.
class Findings {
 public:
  // `tell` returns the Story, and is called only if the finding is kept.
  template <class Tell>
  void report(const Claim& claim, const Tell& tell) {
    if (Finding* finding = admit(claim)) write(*finding, claim, tell());
  }

  // In order of time.
  std::vector<Finding> take();

 private:
  struct Kept {
    std::size_t index;
    std::pair<bool, std::int64_t> rank;
  };

  Finding* admit(const Claim& claim);
  // Cold, so that the compiler keeps the making of messages out of the way.
  [[gnu::cold]] static void write(Finding& finding, const Claim& claim, Story story);

  std::map<std::tuple<FindingKind, Severity, std::string_view>, Kept> kept_;
  std::vector<Finding> findings_;
};

}  // namespace levelsim::check
