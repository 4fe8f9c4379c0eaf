#include "sim/search/climb/extremes.h"

namespace levelsim {

std::optional<std::int64_t> height_of(Peak peak, const Verdict& verdict) {
  if (peak == Peak::memory) return verdict.peak_memory.count;
  if (peak == Peak::frame && !verdict.frames.histogram.empty()) return verdict.frames.worst.cost.count();
  if (peak == Peak::lead && verdict.least_lead) return -verdict.least_lead->time.count();
  return std::nullopt;
}

void Extremes::add(Extremes other) {
  players = std::max(players, other.players);
  holds_scenes = holds_scenes || other.holds_scenes;
  const auto rank = [](const Summit& summit) { return std::pair(-summit.height, summit.seed); };
  // Takes those of the peaks that are new here, and leaves the rest to be compared.
  summits.merge(other.summits);
  for (auto& [peak, theirs] : other.summits) {
    if (rank(theirs) < rank(summits[peak])) summits[peak] = std::move(theirs);
  }
}

}  // namespace levelsim
