#pragma once

#include "sim/runtime/run.h"
#include "sim/search/runner.h"

namespace levelsim {

class DriverLauncher;

// Plays a scenario in the simulator and applies the checks.
class ScenarioRunner final : public Runner {
 public:
  // If `options` has a save folder, each run gets a fresh one inside it.
  ScenarioRunner(Scenario scenario, RunOptions options);

  const Scenario& scenario() const { return scenario_; }
  const RunOptions& options() const { return options_; }
  const World& world() const override { return scenario_.setup->world; }
  bool has_foreign_driver() const override { return launcher_ != nullptr || has_real_game(); }
  bool can_stop_early() const override { return !has_real_game(); }
  bool has_real_game() const override { return scenario_.game != nullptr; }

 private:
  RunOutcome play_and_judge(ChoiceSource& choices, const RunExtras& extras) const override;

  Scenario scenario_;
  RunOptions options_;
  std::shared_ptr<const DriverLauncher> launcher_;
};

}  // namespace levelsim
