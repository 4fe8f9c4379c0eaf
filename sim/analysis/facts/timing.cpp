#include "sim/analysis/facts/timing.h"

#include "sim/analysis/bound/work_cost.h"

namespace levelsim::analysis {
namespace {

Duration time_at_rate(Bytes bytes, const std::optional<Bytes>& rate, double compression = 1) {
  if (!rate) return 0s;
  return times_rounded_up(static_cast<double>(bytes.count) / compression / static_cast<double>(rate->count),
                          1s);
}

Duration frame_length(const FrameSpec& frame, Duration work) {
  const Duration budget = frame.budget(), cost = std::max(frame.base + work, budget);
  return frame.vsync ? divide_up(cost.count(), budget.count()) * budget : cost;
}

}  // namespace

std::int64_t slice_size(const Slicing& rule, const EngineRules& engine, std::int64_t count, Duration cost) {
  if (rule.mode == Slicing::Mode::per_frame) return std::min(count, rule.per_frame);
  if (rule.mode == Slicing::Mode::all_at_once || cost <= rule.budget) return count;
  const double batches = static_cast<double>(rule.budget.count()) * static_cast<double>(count) /
                         static_cast<double>(cost.count()) / static_cast<double>(rule.batch);
  const double whole = std::max(engine.soft_budgets ? std::ceil(batches) : std::floor(batches), 1.0);
  return std::min(count, static_cast<std::int64_t>(whole) * rule.batch);
}

std::vector<Stage> activation_stages(const World& world, const Costs& costs, const Scene& scene,
                                     bool at_once) {
  using Kind = Stage::Kind;
  const Prices prices(costs, scene.counts.objects / 2);
  if (at_once || !scene.sliced)
    return {{Kind::whole, prices.activation(scene.counts), scene.counts.largest()}};

  const Steps steps(world, scene);
  const Slicing& rule = world.streaming.activation;
  std::vector<Stage> stages;
  if (steps.disabled > 0) stages.push_back({Kind::disable, prices.disabling(steps.disabled), steps.disabled});
  if (const std::int64_t count = steps.bulk.largest(); count > 0) {
    const std::int64_t size = slice_size(rule, world.engine, count, prices.activation(steps.bulk).total());
    stages.push_back({rule.mode == Slicing::Mode::all_at_once ? Kind::whole : Kind::slice,
                      prices.activation(steps.bulk.slice(size)), size, divide_up(count, size)});
  }
  if (steps.group > 0) {
    stages.push_back({Kind::collider_group, prices.activation({.colliders = steps.group}), steps.group,
                      divide_up(scene.counts.colliders, steps.group)});
  }
  if (steps.bodies > 0)
    stages.push_back({Kind::bodies, prices.activation({.bodies = steps.bodies}), steps.bodies});
  return stages;
}

Bytes bytes_to_read(const World& world, const Scene& scene, std::span<const SceneId> resident) {
  Bytes bytes = scene.size;
  for (const AssetId asset : scene.assets) {
    const auto has_it = [&](SceneId other) {
      return std::ranges::count(world.scenes[other].assets, asset) > 0;
    };
    if (std::ranges::none_of(resident, has_it)) bytes += world.assets[asset].size;
  }
  return bytes;
}

TimeRange disk_time(const DiskSpec& disk, Bytes bytes) {
  const Duration least = disk.latency + time_at_rate(bytes, disk.bandwidth, disk.compression) +
                         time_at_rate(bytes, disk.decompression);
  return {least, least + disk.jitter + (disk.tail_chance ? disk.tail : 0s)};
}

TimeRange load_time(const Setup& setup, const Scene& scene, std::span<const SceneId> resident) {
  const Duration frame = frame_length(setup.platform.frame, 0s);
  const Duration work = times(scene.counts.objects, setup.platform.costs.load);
  const std::optional<Duration>& budget = setup.world.engine.load_budget;
  const Duration finishing =
      budget && work > *budget ? times(divide_up(work.count(), budget->count()) - 1, frame) : Duration{};
  // A read that has ended is noticed at the start of the next frame.
  return disk_time(setup.platform.disk, bytes_to_read(setup.world, scene, resident)) +
         TimeRange{finishing, finishing + frame};
}

TimeRange activation_time(const Setup& setup, const Scene& scene) {
  const FrameSpec& frame = setup.platform.frame;
  Duration time{}, last{};
  for (const Stage& stage : activation_stages(setup.world, setup.platform.costs, scene, false)) {
    last = frame_length(frame, stage.cost.total());
    time += times(stage.frames, last);
  }
  // A scene is active from the start of its last frame, and a crossing is noticed at the start of the next.
  return {time - last, time - last + frame_length(frame, 0s)};
}

Duration costliest_base(const FrameSpec& frame) { return frame.base + std::min(frame.spread, frame.base); }

}  // namespace levelsim::analysis
