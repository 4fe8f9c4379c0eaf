#pragma once

#include "sim/check/game/game_check.h"

namespace levelsim::check {

// What the model of an engine left out or assumed. A finding that may rest on something left out becomes a
// warning, and one that came after an assumption names it.
class GameDoubts {
 public:
  void on(const Event& event, const GameContext& context) {
    if (const auto* doubted = std::get_if<ev::Doubted>(&event.what))
      (doubted->is_assumption ? assumed_ : left_out_).push_back({event.time, context.text(doubted->text)});
    if (const auto* error = std::get_if<ev::GameError>(&event.what); error != nullptr && error->doubt)
      of_errors_.emplace(context.text(error->where), context.text(error->doubt));
    if (const auto* stuck = std::get_if<ev::Stuck>(&event.what)) of_lock_ = context.text(stuck->doubt);
  }

  void qualify(Finding& finding) const {
    if (const std::string assumed = first_before(assumed_, finding); !assumed.empty())
      finding.message += "; this assumes that " + assumed;
    const auto error = of_errors_.find(finding.subject);
    if (finding.kind == FindingKind::script_error) {
      if (error != of_errors_.end()) finding.rests_on = error->second;
    } else if (finding.kind == FindingKind::soft_lock && !of_lock_.empty()) {
      finding.rests_on = of_lock_;
    } else if (finding.kind != FindingKind::hitch) {
      finding.rests_on = first_before(left_out_, finding);
    }
    if (finding.rests_on.empty()) return;
    finding.severity = Severity::warning;
    finding.message += "; this may come of what is not modelled: " + finding.rests_on;
  }

 private:
  using Doubts = std::vector<std::pair<Time, std::string>>;

  // The way out of a lock may be in what was met while the player looked for one.
  static std::string first_before(const Doubts& doubts, const Finding& finding) {
    const bool applies =
        !doubts.empty() && (doubts[0].first <= finding.at || finding.kind == FindingKind::soft_lock);
    return applies ? doubts[0].second : "";
  }

  Doubts left_out_, assumed_;
  std::map<std::string, std::string> of_errors_;  // by place
  std::string of_lock_;
};

}  // namespace levelsim::check
