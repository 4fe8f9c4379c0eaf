#pragma once

#include "sim/check/check.h"

namespace levelsim::check {

// A transition was answered as done, and the level that it asked for was not entered.
class WrongLevel : public Check {
 public:
  using Check::Check;

  void before(const ev::Answered& e) {
    const OpenRequest* request = run_state.requests.find(e.request);
    if (request == nullptr || request->kind != RequestKind::transition || !request->level) return;
    if (e.outcome != Outcome::done || run_state.levels.current() == request->level) return;
    if (unmet_.size() < most_unmet) unmet_.push_back({request->level, request->at, now()});
  }

  // A driver may answer before it acts, so a request is judged only once a transition has ended.
  void on(const ev::Entered& e) {
    std::erase_if(unmet_, [&](const Unmet& unmet) { return unmet.level == e.level; });
    entered_at_ = now();
  }
  void on(const FrameEnded& e) {
    if (unmet_.empty() || e.is_cut || run_state.waits.phase() != Phase::ready) return;
    std::erase_if(unmet_, [&](const Unmet& unmet) {
      const bool is_over = entered_at_ >= unmet.asked_at && run_state.waits.phase_began() >= unmet.done_at;
      if (is_over) report(unmet);
      return is_over;
    });
  }
  void on(const ev::Ended& e) {
    if (e.how != Ending::settled) return;
    for (const Unmet& unmet : unmet_) report(unmet);
  }
  void on(const ev::PowerCut& /*e*/) { unmet_.clear(); }

 private:
  static constexpr std::size_t most_unmet = 256;

  struct Unmet {
    LevelId level;
    Time asked_at, done_at;
  };

  void report(const Unmet& unmet) {
    if (!run_state.known_events.has<ev::Entered>()) return;
    findings.report({FindingKind::wrong_level, name(unmet.level), unmet.done_at}, [&] {
      const LevelId current = run_state.levels.current();
      return Explanation{
          fmt::format(
              "wrong level at {}: the transition to {}, requested at {}, was answered as done, but the "
              "game is in {}",
              to_text(unmet.done_at), name(unmet.level), to_text(unmet.asked_at),
              current ? name(current) : "no level"),
          "Keep each request's own level until it starts, and answer one that a later request replaces as "
          "interrupted."};
    });
  }

  std::vector<Unmet> unmet_;
  std::optional<Time> entered_at_;
};

}  // namespace levelsim::check
