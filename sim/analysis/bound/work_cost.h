#pragma once

#include <algorithm>
#include <cmath>

#include "levelsim/counts.h"
#include "levelsim/world.h"
#include "sim/model/platform.h"

namespace levelsim::analysis {

// The machine charges no frame more than a year, and the same cap here keeps sums from overflowing.
inline constexpr Duration most_cost = 24h * 365;

inline Duration times(std::int64_t count, Duration each) {
  return each > 0s && count > most_cost / each ? most_cost : count * each;
}

inline Duration times_rounded_up(double factor, Duration each) {
  const double nanoseconds = std::ceil(static_cast<double>(each.count()) * factor);
  return Duration(static_cast<std::int64_t>(std::min(nanoseconds, static_cast<double>(most_cost.count()))));
}

// A cost, by kind of work.
class WorkCost {
 public:
  WorkCost() = default;
  WorkCost(WorkKind kind, Duration cost) { add(kind, cost); }

  Duration total() const { return total_; }
  const EnumMap<WorkKind, Duration>& parts() const { return parts_; }

  void add(WorkKind kind, Duration cost) {
    cost = std::min(cost, most_cost - total_);
    parts_[kind] += cost;
    total_ += cost;
  }
  void add(const WorkCost& other, std::int64_t count = 1) {
    if (other.total_ == 0s) return;
    for (const WorkKind kind : kinds) add(kind, times(count, other.parts_[kind]));
  }
  WorkCost operator+(const WorkCost& other) const {
    WorkCost sum = *this;
    sum.add(other);
    return sum;
  }
  // This cost cut down to `limit`, each kind in proportion.
  WorkCost within(Duration limit) const {
    if (total_ <= limit) return *this;
    const double share = static_cast<double>(limit.count()) / static_cast<double>(total_.count());
    WorkCost cut;
    for (const WorkKind kind : kinds)
      cut.add(kind, std::min(times_rounded_up(share, parts_[kind]), limit - cut.total_));
    const auto largest = std::ranges::max_element(parts_.values) - parts_.values.begin();
    cut.add(static_cast<WorkKind>(largest), limit - cut.total_);
    return cut;
  }

  bool operator<(const WorkCost& other) const { return total_ < other.total_; }

 private:
  static constexpr auto kinds = all_of<WorkKind>();

  EnumMap<WorkKind, Duration> parts_;
  Duration total_{};
};

// The most that work can cost while at most `active_objects` are active.
class Prices {
 public:
  Prices(const Costs& costs, std::int64_t active_objects) : costs_(costs) {
    if (costs.doubles_at == 0) return;
    const double growth = 1 + static_cast<double>(active_objects) / static_cast<double>(costs.doubles_at);
    for (Duration* cost : {&costs_.object, &costs_.script, &costs_.collider, &costs_.body, &costs_.destroy})
      *cost = times_rounded_up(growth, *cost);
  }

  const Costs& each() const { return costs_; }
  WorkCost activation(const Counts& counts) const {
    WorkCost work_cost(WorkKind::objects, times(counts.objects, costs_.object));
    work_cost.add(WorkKind::scripts, times(counts.scripts, costs_.script));
    work_cost.add(WorkKind::colliders, times(counts.colliders, costs_.collider));
    work_cost.add(WorkKind::bodies, times(counts.bodies, costs_.body));
    return work_cost;
  }
  WorkCost teardown(std::int64_t objects) const {
    return {WorkKind::teardown, times(objects, costs_.destroy)};
  }
  WorkCost disabling(std::int64_t objects) const {
    return {WorkKind::disable, times(objects, costs_.disable)};
  }

 private:
  Costs costs_;
};

// The steps in which the manager brings a scene up, each in frames of its own.
struct Steps {
  Steps(const World& world, const Scene& scene) : bulk(scene.counts) {
    const bool has_allowance = world.streaming.activation.mode != Slicing::Mode::all_at_once;
    if (!scene.sliced) return;
    group = std::min(world.streaming.collider_group, scene.counts.colliders);
    if (group > 0) bulk.colliders = 0;
    if (has_allowance && world.engine.disable_pass) disabled = scene.counts.objects;
    if ((has_allowance || group > 0) && world.guards.bodies_last) std::swap(bodies, bulk.bodies);
  }

  Counts bulk;                                       // cut into even slices
  std::int64_t disabled = 0, group = 0, bodies = 0;  // each done whole
};

}  // namespace levelsim::analysis
