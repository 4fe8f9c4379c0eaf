#pragma once

#include <functional>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "sim/model/faults.h"
#include "sim/model/finding.h"

namespace levelsim::check {

// All of a finding that costs nothing to work out.
struct FindingFacts {
  FindingKind kind;
  std::string_view subject;
  Time at;
  std::optional<Fault> fault;  // the injected one that caused it
  std::int64_t badness = 0;
  Severity severity = Severity::error;
};

struct Explanation {
  std::string message, advice;
};

// Keeps one finding for each identity: one that needs no fault if there is any, and of those the first of
// the worst.
class Findings {
 public:
  // Any further identities are dropped, so that a long log cannot make them grow for ever.
  static constexpr std::size_t most_of_a_kind = 10'000;

  // Called with each finding as it is written.
  void watch(std::function<void(const Finding&)> watcher) { watcher_ = std::move(watcher); }

  // In a network game: the machine that the next claims are about, and which of them are not to be believed.
  // `peer` is empty for the host, and must last until the next call.
  void turn_to(std::string_view peer) { machine_ = peer; }
  void screen(std::function<bool(const FindingFacts&)> is_void) { is_void_ = std::move(is_void); }

  // `tell` returns the Explanation, and is called only if the finding is kept.
  template <class Tell>
  void report(const FindingFacts& facts, const Tell& tell) {
    if (Finding* finding = admit(facts)) write(*finding, facts, tell());
  }

  // Keeps a claim that an injected fault seems to explain apart from the findings.
  template <class Tell>
  void excuse(const FindingFacts& facts, const Tell& tell) {
    if (!excused_) excused_ = std::make_unique<Findings>();
    excused_->machine_ = machine_;
    if (!is_void_ || !is_void_(facts)) excused_->report(facts, tell);
  }
  // Each is in order of time.
  std::vector<Finding> take();
  std::vector<Finding> take_excused() { return excused_ ? excused_->take() : std::vector<Finding>(); }

 private:
  struct Kept {
    std::size_t index;
    std::pair<bool, std::int64_t> rank;
  };

  // Clang 14 cannot compare a tuple that holds a string with one that holds a view.
  struct ByIdentity {
    using is_transparent = void;
    using View = std::tuple<FindingKind, Severity, std::string_view>;
    bool operator()(const View& a, const View& b) const { return a < b; }
  };

  Finding* admit(const FindingFacts& facts);
  void write(Finding& finding, const FindingFacts& facts, Explanation explanation) const;

  std::map<std::tuple<FindingKind, Severity, std::string>, Kept, ByIdentity> kept_;
  std::vector<Finding> findings_;
  EnumMap<FindingKind, std::size_t> counts_;
  std::function<void(const Finding&)> watcher_;
  std::function<bool(const FindingFacts&)> is_void_;
  std::optional<std::string_view> machine_;
  std::unique_ptr<Findings> excused_;
};

}  // namespace levelsim::check
