#pragma once

#include <functional>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "sim/model/faults.h"
#include "sim/model/finding.h"

namespace levelsim::check {

// The parts of a finding that are cheap to work out: all but its message and advice.
struct FindingFacts {
  FindingKind kind;
  std::string_view subject;
  Time at;
  std::optional<Fault> fault;  // the injected fault that caused the finding
  std::int64_t badness = 0;
  Severity severity = Severity::error;
};

struct Explanation {
  std::string message, advice;
  std::optional<Remedy> remedy{};
};

// Keeps one finding for each identity: the worst, and the first among equals. A finding that needed no
// injected fault beats any that did.
class Findings {
 public:
  // Any further identities are dropped, so that a long log cannot make them grow for ever.
  static constexpr std::size_t most_of_a_kind = 10'000;

  // `watcher` is called with each finding as it is written.
  void watch(std::function<void(const Finding&)> watcher) { watcher_ = std::move(watcher); }

  // In a network game, these set the machine that the next findings are about, and a filter that drops false
  // ones. `peer` is empty for the host, and must last until the next call.
  void set_machine(std::string_view peer) { machine_ = peer; }
  void set_filter(std::function<bool(const FindingFacts&)> is_dropped) {
    is_dropped_ = std::move(is_dropped);
  }

  // `explain` returns the Explanation, and is called only if the finding is kept.
  template <class Explain>
  void report(const FindingFacts& facts, const Explain& explain) {
    if (Finding* finding = admit(facts)) write(*finding, facts, explain());
  }

  // Records a finding that an injected fault seems to explain. It is kept apart from the others.
  template <class Explain>
  void excuse(const FindingFacts& facts, const Explain& explain) {
    if (!excused_) excused_ = std::make_unique<Findings>();
    excused_->machine_ = machine_;
    if (!is_dropped_ || !is_dropped_(facts)) excused_->report(facts, explain);
  }
  // Both lists are in order of time.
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
  std::function<bool(const FindingFacts&)> is_dropped_;
  std::optional<std::string_view> machine_;
  std::unique_ptr<Findings> excused_;
};

}  // namespace levelsim::check
