#pragma once

#include "sim/check/game/game_check.h"

namespace levelsim::check {

// Two copies of a level in one place, or of the player, for longer than a cross-fade takes.
class GameDuplicate final : public GameCheck {
 public:
  using GameCheck::GameCheck;

  void before(const Event& event) override {
    constexpr Duration longest_overlap = 2s;
    for (auto& [subject, copies] : present_) {
      if (event.time - copies.since >= longest_overlap && state.loads.empty())
        lasting_.try_emplace(subject, copies);
    }
  }

  void on(const Event& event) override {
    const bool has_doubled_player = state.player && state.player->copies > 1;
    if (!std::holds_alternative<ev::LevelAdded>(event.what) &&
        !std::holds_alternative<ev::LevelRemoved>(event.what) &&
        !(std::holds_alternative<ev::PlayerSeen>(event.what) && (has_doubled_player || !present_.empty())))
      return;
    std::map<std::string, Copies> present;
    for (const auto& [older, newer] : state.doubled_levels())
      present[newer->file] = {
          event.time, 0,
          older->object == newer->object ? "" : fmt::format(", as {} and {}", older->object, newer->object)};
    if (has_doubled_player) present[state.player->who] = {event.time, state.player->copies, ""};
    for (auto& [subject, copies] : present) {
      if (const auto known = present_.find(subject); known != present_.end())
        copies.since = known->second.since;
    }
    present_ = std::move(present);
  }

  void judge(const CalmPlay& calm, Findings& findings, RunResult& /*run_result*/) const override {
    for (const auto& entry : lasting_) {
      const std::string& subject = entry.first;
      const Copies& copies = entry.second;
      if (copies.players > 0 ? copies.players <= calm.most_copies(subject) : calm.stacks(subject)) continue;
      findings.report({FindingKind::duplicate, subject, copies.since}, [&] {
        const std::string at = to_text(copies.since);
        if (copies.players > 0) {
          return Explanation{fmt::format("duplicate at {}: there are {} copies of the player, {}", at,
                                         copies.players, subject),
                             "Add a player only if there is none, and free the old one with its level."};
        }
        return Explanation{fmt::format("duplicate at {}: {} is there twice{}", at, subject, copies.objects),
                           "Ignore a request for a level that is loading or is there already."};
      });
    }
  }

 private:
  struct Copies {
    Time since;
    std::int64_t players = 0;  // 0 for a level
    std::string objects;
  };

  std::map<std::string, Copies> present_, lasting_;
};

}  // namespace levelsim::check
