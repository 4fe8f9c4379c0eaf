#include "sim/result/statistics.h"

#include <algorithm>
#include <tuple>

namespace levelsim {

void Statistics::add(const Statistics& other) {
  runs += other.runs;
  simulated += other.simulated;
  digest += other.digest;
  for (const auto& [cost, count] : other.frame_costs) frame_costs[cost] += count;
  frames_over_budget += other.frames_over_budget;
  volume_tests += other.volume_tests;
  most_volume_tests = std::max(most_volume_tests, other.most_volume_tests);
  volume_test_time += other.volume_test_time;
  peak_memory = std::max(peak_memory, other.peak_memory);
  longest_boot = std::max(longest_boot, other.longest_boot);
  longest_transition = std::max(longest_transition, other.longest_transition);
  steps += other.steps;
  faults += other.faults;
  for (const auto& [name, held] : other.sometimes) sometimes[name] |= held;
  coverage.add(other.coverage);

  if (const auto& frame = other.worst_frame;
      frame &&
      (!worst_frame || std::tie(worst_frame->cost, frame->seed) < std::tie(frame->cost, worst_frame->seed))) {
    worst_frame = frame;
  }
  if (const auto& lead = other.least_lead;
      lead &&
      (!least_lead || std::tie(lead->time, lead->seed) < std::tie(least_lead->time, least_lead->seed))) {
    least_lead = lead;
  }
}

std::int64_t Statistics::frames() const {
  std::int64_t total = 0;
  for (const auto& [cost, count] : frame_costs) total += count;
  return total;
}

Duration Statistics::frame_percentile(int percent) const {
  std::int64_t left = (frames() * percent + 99) / 100;
  for (const auto& [cost, count] : frame_costs) {
    left -= count;
    if (left <= 0) return cost;
  }
  return {};
}

Statistics statistics_of(const Verdict& verdict, std::uint64_t seed, const World& world) {
  const auto scene_name = [&](SceneId scene) { return scene ? world.scenes[scene].name : std::string(); };
  const FrameStats& frames = verdict.frames;
  Statistics one{.runs = 1,
                 .simulated = std::chrono::duration_cast<std::chrono::microseconds>(verdict.simulated),
                 .digest = verdict.digest,
                 .frame_costs = frames.histogram,
                 .frames_over_budget = frames.over_budget,
                 .volume_tests = frames.volume_tests,
                 .most_volume_tests = frames.most_volume_tests,
                 .volume_test_time = frames.volume_test_time,
                 .peak_memory = verdict.peak_memory,
                 .longest_boot = verdict.boot_time,
                 .longest_transition = verdict.longest_transition,
                 .steps = verdict.steps,
                 .faults = verdict.faults,
                 .sometimes = verdict.sometimes,
                 .coverage = coverage_totals_of(verdict.coverage)};
  if (!frames.histogram.empty()) {
    one.worst_frame = WorstFrame{frames.worst.cost, seed, frames.worst.at, {}};
    for (const Cause& cause : frames.worst.causes) {
      one.worst_frame->causes.push_back({scene_name(cause.scene), cause.work, cause.count, cause.cost});
    }
  }
  if (const auto& lead = verdict.least_lead)
    one.least_lead = LeastLead{lead->time, seed, scene_name(lead->scene)};
  return one;
}

}  // namespace levelsim
