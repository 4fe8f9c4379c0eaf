#pragma once

#include <span>

#include "sim/log/read/merged_logs.h"
#include "sim/model/setup.h"

namespace levelsim {

// The error of predicted against measured frame costs, as a share of the measured: 0.1 is 10%.
struct FitError {
  double median = 0, p90 = 0, worst = 0;
  std::int64_t frames = 0;
};

struct CostFit {
  Duration base{};
  Costs costs;
  EnumMap<WorkKind, bool> measured;  // the logs had this kind of work; any other figure is zero
  std::int64_t frames = 0;           // that were read
  std::int64_t samples = 0;          // different frames among them
  FitError fitted;                   // over the samples that had work
  std::optional<FitError> held_out;  // the same, each predicted by a fit that had not seen its scene
  std::vector<std::string> notes;
};

// The figures that best explain the `frames` events of these logs, by non-negative least squares on relative
// error. A cause needs its `count`; its `cost_us` helps. Of frames that did the same work among as many
// objects only the cheapest counts, since noise only adds. Throws InputError.
CostFit fit_costs(const Setup& setup, std::span<const LogSource> logs);

}  // namespace levelsim
