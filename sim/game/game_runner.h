#pragma once

#include "sim/game/player/calm_runs.h"
#include "sim/report/result/result.h"
#include "sim/runtime/run.h"
#include "sim/search/runner.h"

namespace levelsim::game {

inline constexpr Duration roaming_time = 40s;

// A game with its calm play, which all of its scenarios share.
class SurveyedGame {
 public:
  explicit SurveyedGame(Game game) : game_(std::move(game)) {}

  const Game& game() const { return game_; }
  // The first call plays the game calmly for a while.
  const Survey& survey(const ProgressNote& progress = {}) const;

 private:
  Game game_;
  mutable std::optional<Survey> survey_;
};

// What the player does in one run: roaming, or a scenario's script. `known` is the player's own.
using GamePlay = std::function<void(Player& player, KnownControls& known, ChoiceSource& choices)>;

// Plays a real game and applies the checks.
class GameRunner final : public RealGame {
 public:
  // With no `script`, one player roams.
  GameRunner(std::string folder, std::shared_ptr<const SurveyedGame> game, GamePlay script = {})
      : folder_(std::move(folder)), game_(std::move(game)), script_(std::move(script)) {}

  const std::string& folder() const override { return folder_; }
  std::string revision() const override { return game_->game().engine->revision(); }
  std::int64_t fuzz_runs() const override { return game_->game().engine->traits().fuzz_runs; }
  void prepare(const ProgressNote& progress) const override { game_->survey(progress); }
  RunOutcome play(ChoiceSource& choices, const FaultRates& faults, const RunExtras& extras) const override;

 private:
  RunOutcome play_once(ChoiceSource& choices, const FaultRates& faults, const EventObserver& observer,
                       bool is_clean) const;

  std::string folder_;
  std::shared_ptr<const SurveyedGame> game_;
  GamePlay script_;
  mutable std::set<FindingIdentity> confirmed_;  // by a clean run
};

}  // namespace levelsim::game
