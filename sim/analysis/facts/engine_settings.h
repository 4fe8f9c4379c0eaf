#pragma once

#include <optional>
#include <vector>

#include "levelsim/world.h"

namespace levelsim::analysis {

// The settings that an engine offers, so that advice names no others. A world that already uses one shows
// that the game has it. The defaults are the generic engine's, which has them all.
struct EngineSettings {
  EngineSettings() = default;
  explicit EngineSettings(const World& world) {
    const StreamingSettings& streaming = world.streaming;
    const std::string& name = world.engine.name;
    if (name.starts_with("godot")) {
      has_slices = streaming.activation.mode != Slicing::Mode::all_at_once;
      has_load_budget = world.engine.load_budget.has_value();
    } else if (name.starts_with("unreal")) {
      sweep_interval =
          streaming.sweep.quiet || streaming.sweep.pressure ? std::nullopt : streaming.sweep.every;
      unloads_by_interval = streaming.unload.form == Hysteresis::Form::min_interval;
    } else if (name == "unity") {
      load_budgets = {2ms, 4ms, 10ms, 50ms};  // the values of backgroundLoadingPriority
    }
  }

  // The largest load budget up to `most` that can be set, or else the smallest.
  std::optional<Duration> load_budget_near(Duration most) const {
    if (!has_load_budget) return std::nullopt;
    Duration nearest = load_budgets.empty() ? most : load_budgets.front();
    for (const Duration each : load_budgets) nearest = each <= most ? each : nearest;
    return nearest;
  }

  bool has_slices = true, has_load_budget = true;
  std::vector<Duration> load_budgets;      // rising; empty if any value can be set
  std::optional<Duration> sweep_interval;  // of a sweep that cannot be switched off
  bool unloads_by_interval = false;        // unloading has `min_interval`, and no `after`
};

}  // namespace levelsim::analysis
