#pragma once

#include <memory>

#include "sim/check/game/calm_play.h"
#include "sim/model/run_result.h"

namespace levelsim {

// Applies the checks for real games to the events of one run. The world only names the game's scenes.
class GameChecker final : public EventSink {
 public:
  GameChecker(const World& world, const Platform& platform, const Names& names);
  ~GameChecker() override;

  void on(const Event& event) override;
  // After `ended`. It may be asked again once more is known of calm play.
  RunResult result(const check::CalmPlay& calm) const;

 private:
  struct Checks;
  std::unique_ptr<Checks> checks_;
};

// Whether more calm play could show that the game means what this reports.
bool rests_on_calm_play(const Finding& finding);

}  // namespace levelsim
