#include "sim/log/frame_costs.h"

#include <bit>

#include "sim/log/read/event_reader.h"

namespace levelsim::logs {

std::string_view FrameCosts::add(const ev::Frames& frames) {
  constexpr Duration least_length = 1us;
  double causes = 0, testing = 0;
  for (const Cause& cause : frames.causes) {
    causes += static_cast<double>(cause.cost.count());
    if (cause.work == WorkKind::volume_tests) testing += static_cast<double>(cause.cost.count());
  }
  const auto count = static_cast<double>(std::max<std::int64_t>(frames.count, 1));
  const auto longest = static_cast<double>(std::max({frames.cost, frames.length, least_length}).count());
  nanoseconds_ += std::max(longest, causes) * count;
  frames_ += count;
  volume_tests_ += std::max(testing, static_cast<double>(frames.volume_tests)) * count;
  if (nanoseconds_ > static_cast<double>(latest_time.time_since_epoch().count()))
    return "the frames add up to more than a century";
  // A results file cannot hold much greater sums.
  if (frames_ > 1e14) return "there are more than 1e14 frames";
  if (volume_tests_ > 1e17) return "the volume tests add up to more than 1e17, or take more than three years";
  return {};
}

void FrameCosts::coarsen(ev::Frames& frames, Duration budget) {
  constexpr int kept_bits = 11;
  if (frames.count == 0) return;
  worst_ = std::max(worst_, frames.cost);
  if (exact_.size() < most_exact) exact_.insert(frames.cost.count());
  if (exact_.size() < most_exact || exact_.contains(frames.cost.count())) return;
  were_coarsened_ = true;
  const auto cost = static_cast<std::uint64_t>(frames.cost.count());
  const int dropped = std::max(static_cast<int>(std::bit_width(cost)) - kept_bits, 0);
  const Duration coarse(cost >> dropped << dropped);
  frames.cost = frames.cost > budget ? std::max(coarse, budget + 1ns) : coarse;
}

}  // namespace levelsim::logs
