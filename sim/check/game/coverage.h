#pragma once

#include "sim/check/coverage/feature_hits.h"
#include "sim/check/game/game_check.h"
#include "sim/check/game/ways.h"

namespace levelsim::check {

// What a run of a real game tested, and its figures.
class GameCoverageCheck final : public GameCheck {
 public:
  using GameCheck::GameCheck;

  void before(const Event& event) override {
    const auto* covered = std::get_if<ev::Covered>(&event.what);
    if (covered == nullptr || !state.has_booted) return;
    if (covered->object && state.cover.empty() && !state.is_paused) has_faded_out_ = true;
    if (!covered->object && has_faded_out_) game_.has_transition = true;
  }

  void on(const Event& event) override {
    const Happening& what = event.what;
    features_.count_event();
    ways_.on(event, context.names, state, game_);
    game_.has_player = game_.has_player || state.player;
    if (const auto* offered = std::get_if<ev::Offered>(&what)) {
      (offered->kind == ControlKind::button ? game_.buttons : game_.triggers)
          .try_emplace(context.text(offered->key));
    } else if (const auto* played = std::get_if<ev::Played>(&what)) {
      ++steps_;
      if (played->step == GameStep::press) game_.buttons[context.text(played->key)] = true;
      for (const std::string& file : state.loads) game_.loads[file] = true;
      features_.note(FeatureKind::pair, played->step, context.names[played->key], state.loads.empty(),
                     state.cover.empty(), state.is_paused);
    } else if (const auto* crossed = std::get_if<ev::Crossed>(&what); crossed != nullptr && crossed->inside) {
      game_.triggers[context.text(crossed->key)] = true;
    } else if (const auto* seen = std::get_if<ev::SceneSeen>(&what)) {
      reached_.insert(Landmark::scene, seen->scene.index());
      features_.note(FeatureKind::landmark, seen->scene.index());
    } else if (const auto* requested = std::get_if<ev::FileRequested>(&what)) {
      game_.loads.try_emplace(context.text(requested->file));
    } else if (const auto* sometimes = std::get_if<ev::Sometimes>(&what);
               sometimes != nullptr && sometimes->held) {
      features_.note(FeatureKind::goal, context.names[sometimes->check]);
    } else if (std::holds_alternative<ev::FaultInjected>(what)) {
      ++faults_;
    } else if (std::holds_alternative<ev::Booted>(what)) {
      booted_at_ = event.time;
      game_.has_transition = false;
    }
    // What comes within moments of the first button or player is still the boot's.
    const bool changes =
        std::holds_alternative<ev::LevelAdded>(what) || std::holds_alternative<ev::FileRequested>(what);
    if (changes && event.time > booted_at_.value_or(Time()) + 500ms) game_.has_transition = true;
    if (std::holds_alternative<ev::Ended>(what)) seen_ = features_.take();
  }

  void judge(const CalmPlay& /*calm*/, Findings& /*findings*/, RunResult& run_result) const override {
    run_result.game = game_;
    run_result.coverage.reached = reached_;
    run_result.coverage.feature_hits = seen_;
    run_result.simulated = state.now.time_since_epoch();
    run_result.boot_time = booted_at_.value_or(Time()).time_since_epoch();
    run_result.steps = steps_ + faults_;
    run_result.faults = faults_;
  }

 private:
  GameCoverage game_;
  WayFinder ways_;
  LandmarkSet reached_;
  FeatureHits features_;
  std::vector<FeatureHit> seen_;
  std::int64_t steps_ = 0, faults_ = 0;
  std::optional<Time> booted_at_;
  bool has_faded_out_ = false;
};

}  // namespace levelsim::check
