#pragma once

#include "sim/check/check.h"

namespace levelsim::check {

// A state that the game has declared temporary, such as "faded out", still holds at rest. It is a soft lock.
class LastingState : public Check {
 public:
  using Check::Check;

  void on(const ev::Temporary& e) {
    if (!e.holds) {
      holding_.erase(e.state);
    } else if (holding_.size() < Findings::most_of_a_kind) {
      holding_.try_emplace(e.state, Holding{e, now(), run_state.waits.epoch()});
    }
  }
  void on(const ev::PowerCut& /*e*/) { holding_.clear(); }

  // In a run that did not settle, what it was waiting for is the finding. One that settled with tasks still
  // going may have caught a state that comes and goes.
  void on(const ev::Ended& e) {
    if (e.how == Ending::settled) judge(e.pending ? limit() / 2 : 0s, "the game comes to rest");
  }
  void on(const LogStopped& /*log_signal*/) { judge(limit(), "the log ends"); }
  void on(const NamesInUse& names_in_use) const {
    for (const auto& entry : holding_) names_in_use.keep_all({.what = entry.second.began});
  }

 private:
  struct Holding {
    ev::Temporary began;
    Time since;
    std::int64_t epoch;
  };

  Duration limit() const { return run_state.setup.checks.settle_limit; }

  void judge(Duration least, std::string_view ending) {
    for (const auto& entry : holding_) {
      const Holding& state = entry.second;
      const ev::Temporary& began = state.began;
      if (now() - state.since < least) continue;
      const std::optional<Fault> fault = run_state.waits.delay_since(began.by, state.epoch);
      findings.report({FindingKind::soft_lock, name(began.state), state.since, fault}, [&] {
        return Explanation{
            fmt::format(
                "soft lock at {}: {} began the temporary state '{}'{}, and it still holds when {} at {}",
                to_text(state.since), began.by ? name(began.by) : "the game", name(began.state),
                began.where ? fmt::format(" ({})", name(began.where)) : "", ending, to_text(now())),
            fmt::format("End '{}' on every path, also when a request is refused, fails or is interrupted.",
                        name(began.state))};
      });
    }
  }

  std::map<Name, Holding> holding_;
};

}  // namespace levelsim::check
