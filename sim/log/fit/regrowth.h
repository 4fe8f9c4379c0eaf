#pragma once

#include <optional>
#include <span>

#include "sim/log/fit/samples.h"

namespace levelsim::logs {

struct Regrowth {
  double each = 0;                  // nanoseconds for each active object: Costs::regrow
  std::int64_t at = 0;              // Costs::regrow_at
  std::vector<std::size_t> spikes;  // the samples that show it
};

// Of a frame that less than doubles the active objects, only the log can say whether a table doubled in it.
inline bool is_small_step(const Sample& sample) { return sample.objects_after < 2 * sample.objects_before; }

// Looks for tables that double. `excess` is what each sample cost beyond a smooth fit. Noise makes spikes
// too, so they count only if different scenes have them at the same number of active objects.
std::optional<Regrowth> find_regrowth(std::span<const Sample> samples, std::span<const double> excess);

}  // namespace levelsim::logs
