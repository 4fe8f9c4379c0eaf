#pragma once

#include "sim/check/game/game_check.h"

namespace levelsim::check {

// The player stands where calm play has a streamed level's ground, and it is not there.
class GameLateScene final : public GameCheck {
 public:
  using GameCheck::GameCheck;

  void on(const Event& event) override {
    const Happening& what = event.what;
    const bool matters = std::holds_alternative<ev::PlayerSeen>(what) ||
                         std::holds_alternative<ev::LevelAdded>(what) ||
                         std::holds_alternative<ev::LevelRemoved>(what) ||
                         std::holds_alternative<ev::Rested>(what) || std::holds_alternative<ev::Ended>(what);
    if (const auto* fault = std::get_if<ev::FaultInjected>(&what))
      faults_[context.text(fault->who)] = fault->fault;
    if (!matters || !state.player) return;
    // Of several changes in one frame, only the outcome was ever on the screen.
    const bool is_same_frame = !trail_.empty() && trail_.back().at == event.time;
    const bool jumped = state.player_jumped || (is_same_frame && trail_.back().jumped);
    if (is_same_frame) trail_.pop_back();
    trail_.push_back(state.stance());
    trail_.back().jumped = jumped;
  }

  void judge(const CalmPlay& calm, Findings& findings, RunResult& /*run_result*/) const override {
    for (std::size_t i = 1; i < trail_.size(); ++i) {
      const Stance &earlier = trail_[i - 1], &stance = trail_[i];
      if (stance.jumped || stance.main != earlier.main) continue;
      for (const GameLevel& level : calm.streamed_under(stance.main)) {
        if (calm.lacks(stance, level) && !calm.lacks(earlier, level)) judge_gap(calm, findings, level, i);
      }
    }
  }

 private:
  // From `first` on, the player lacks the level.
  void judge_gap(const CalmPlay& calm, Findings& findings, const GameLevel& level, std::size_t first) const {
    const Stance& start = trail_[first];
    std::size_t last = first;
    bool was_seen = start.is_playing;
    while (last + 1 < trail_.size() && !trail_[++last].jumped && calm.lacks(trail_[last], level))
      was_seen = was_seen && trail_[last].is_playing;
    const Duration late = trail_[last].at - start.at;
    const bool vanished = std::ranges::any_of(trail_[first - 1].levels,
                                              [&](const GameLevel& other) { return other.is_like(level); });
    // A level that goes from under the player may be about to be replaced.
    const bool is_swap = vanished && (late < 2s || !was_seen || trail_[last].jumped);
    if (is_swap || !start.is_playing || !calm.relies_on(start.main, level)) return;

    const auto fault = faults_.find(level.file);
    const FindingFacts facts{FindingKind::late_scene, level.file, start.at,
                             fault == faults_.end() ? std::nullopt : std::optional(fault->second),
                             late.count()};
    findings.report(facts, [&] {
      return Explanation{
          fmt::format(
              fmt::runtime(
                  vanished ? "late scene at {}: {} went from under the player, who stood without it for {}"
                           : "late scene at {}: the player walked onto the ground of {}, which was "
                             "not there, and stood without it for {}"),
              to_text(start.at), level.file, to_text(late)),
          "Keep the player out until the scene is there, and load it again if they come back while it is "
          "being unloaded."};
    });
  }

  std::vector<Stance> trail_;
  std::map<std::string, Fault> faults_;  // by file
};

}  // namespace levelsim::check
