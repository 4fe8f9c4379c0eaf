#include "sim/report/result/statistics.h"

#include <algorithm>
#include <tuple>

namespace levelsim {
namespace {

using FrameCosts = std::map<Duration, std::int64_t>;

template <class Figures>
void add_frames(Figures& sum, const Figures& other) {
  for (const auto& [cost, count] : other.frame_costs) sum.frame_costs[cost] += count;
  sum.frames_over_budget += other.frames_over_budget;
  sum.peak_memory = std::max(sum.peak_memory, other.peak_memory);
  const std::optional<WorstFrame>& frame = other.worst_frame;
  std::optional<WorstFrame>& worst = sum.worst_frame;
  if (frame && (!worst || std::tie(worst->cost, frame->seed) < std::tie(frame->cost, worst->seed)))
    worst = frame;
}

std::int64_t frames_in(const FrameCosts& costs) {
  std::int64_t total = 0;
  for (const auto& [cost, count] : costs) total += count;
  return total;
}

Duration percentile_of(const FrameCosts& costs, int percent) {
  std::int64_t left = (frames_in(costs) * percent + 99) / 100;
  for (const auto& [cost, count] : costs) {
    left -= count;
    if (left <= 0) return cost;
  }
  return {};
}

std::string scene_name_in(const World& world, SceneId scene) {
  return scene ? world.scenes[scene].name : std::string();
}

std::optional<WorstFrame> worst_frame_of(const FrameStats& frames, std::uint64_t seed, const World& world) {
  if (frames.histogram.empty()) return std::nullopt;
  WorstFrame worst{frames.worst.cost, seed, frames.worst.at, {}};
  for (const Cause& cause : frames.worst.causes)
    worst.causes.push_back({scene_name_in(world, cause.scene), cause.work, cause.count, cause.cost});
  return worst;
}

// After one of these errors the story may not go on, so a wait that is left open says nothing of its own.
bool cuts_run_short(const Finding& finding) {
  using enum FindingKind;
  constexpr std::array kinds{soft_lock,    timeout,      wait_cycle,  departed_wait, assertion,
                             script_error, driver_crash, driver_hang, driver_misuse, out_of_memory};
  return finding.severity == Severity::error && std::ranges::count(kinds, finding.kind) > 0;
}

}  // namespace

void MachineStatistics::add(const MachineStatistics& other) {
  // A scenario may give one name different platforms in different runs. The order of adding must not matter.
  if (std::tie(other.budget, other.platform) > std::tie(budget, platform)) {
    budget = other.budget;
    platform = other.platform;
  }
  add_frames(*this, other);
}

std::int64_t MachineStatistics::frames() const { return frames_in(frame_costs); }

Duration MachineStatistics::frame_percentile(int percent) const {
  return percentile_of(frame_costs, percent);
}

void Statistics::add(const Statistics& other) {
  runs += other.runs;
  simulated += other.simulated;
  digest += other.digest;
  add_frames(*this, other);
  volume_tests += other.volume_tests;
  most_volume_tests = std::max(most_volume_tests, other.most_volume_tests);
  volume_test_time += other.volume_test_time;
  longest_boot = std::max(longest_boot, other.longest_boot);
  longest_transition = std::max(longest_transition, other.longest_transition);
  for (const auto& [level, time] : other.load_times) load_times[level] = std::max(load_times[level], time);
  steps += other.steps;
  faults += other.faults;
  for (const auto& [name, held] : other.sometimes) sometimes[name] |= held;
  coverage.add(other.coverage);
  for (const auto& [name, machine] : other.machines) machines[name].add(machine);
  for (const Fault fault : all_of<Fault>()) opportunities[fault] |= other.opportunities[fault];
  for (const auto& [place, calls] : other.waits) {
    for (const auto& [call, ended] : calls) waits[place][call] |= ended;
  }
  roamed |= other.roamed;
  if (other.game) (game ? *game : game.emplace()).add(*other.game);
  not_applied.insert(other.not_applied.begin(), other.not_applied.end());
  sources.insert(other.sources.begin(), other.sources.end());

  if (const auto& lead = other.least_lead;
      lead &&
      (!least_lead || std::tie(lead->time, lead->seed) < std::tie(least_lead->time, least_lead->seed))) {
    least_lead = lead;
  }
}

std::int64_t Statistics::frames() const { return frames_in(frame_costs); }

Duration Statistics::frame_percentile(int percent) const { return percentile_of(frame_costs, percent); }

Statistics statistics_of(const RunResult& run_result, std::uint64_t seed, const World& world) {
  const FrameStats& frames = run_result.frames;
  Statistics one{.runs = 1,
                 .simulated = std::chrono::duration_cast<std::chrono::microseconds>(run_result.simulated),
                 .digest = run_result.digest,
                 .frame_costs = frames.histogram,
                 .frames_over_budget = frames.over_budget,
                 .worst_frame = worst_frame_of(frames, seed, world),
                 .volume_tests = frames.volume_tests,
                 .most_volume_tests = frames.most_volume_tests,
                 .volume_test_time = frames.volume_test_time,
                 .peak_memory = run_result.peak_memory,
                 .longest_boot = run_result.boot_time,
                 .longest_transition = run_result.longest_transition,
                 .load_times = run_result.load_times,
                 .steps = run_result.steps,
                 .faults = run_result.faults,
                 .sometimes = run_result.sometimes,
                 .coverage = coverage_totals_of(run_result.coverage),
                 .opportunities = run_result.opportunities,
                 .waits = run_result.waits,
                 .not_applied = run_result.not_applied,
                 .sources = run_result.sources};
  one.roamed = run_result.roamed;
  one.game = run_result.game;
  if (std::ranges::any_of(run_result.findings, cuts_run_short)) {
    for (auto& [place, calls] : one.waits)
      std::erase_if(calls, [](const auto& call) { return !call.second; });
    std::erase_if(one.waits, [](const auto& place) { return place.second.empty(); });
  }
  for (const auto& [name, machine] : run_result.machines) {
    one.machines[name] = {machine.platform,
                          machine.budget,
                          machine.frames.histogram,
                          machine.frames.over_budget,
                          worst_frame_of(machine.frames, seed, world),
                          machine.peak_memory};
  }
  if (const auto& lead = run_result.least_lead)
    one.least_lead = LeastLead{lead->time, seed, scene_name_in(world, lead->scene)};
  return one;
}

}  // namespace levelsim
