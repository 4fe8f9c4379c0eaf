#include "sim/runtime/machine/work_meter.h"

#include "sim/model/platform.h"

namespace levelsim {

WorkMeter::WorkMeter(Hardware& hardware)
    : hardware_(hardware), has_extras_(hardware.platform.costs.has_extras()) {
  if (hardware.platform.costs.has_upkeep())
    hardware.frames.set_upkeep(0s);  // a power cut leaves nothing active
}

template <class Each>
void WorkMeter::itemise(Step step, const Counts& counts, Each each) const {
  const Costs& costs = hardware_.platform.costs;
  // Residents are counted half way through the work, so that slicing it does not change its total.
  const double change = static_cast<double>(step == Step::activate ? counts.objects : -counts.objects) / 2;
  const double growth =
      costs.doubles_at == 0 || step == Step::disable
          ? 1
          : 1 + (static_cast<double>(active_objects_) + change) / static_cast<double>(costs.doubles_at);
  const auto item = [&](WorkKind kind, std::int64_t count, Duration cost) {
    if (count > 0) each(kind, count, growth == 1 ? count * cost : scaled(count * cost, growth));
  };
  if (step == Step::activate) {
    item(WorkKind::objects, counts.objects, costs.object);
    item(WorkKind::scripts, counts.scripts, costs.script);
    item(WorkKind::colliders, counts.colliders, costs.collider);
    item(WorkKind::bodies, counts.bodies, costs.body);
  } else if (step == Step::tear_down) {
    item(WorkKind::teardown, counts.objects, costs.destroy);
  } else {
    item(WorkKind::disable, counts.objects, costs.disable);
  }
}

Duration WorkMeter::price(Step step, const Counts& counts) const {
  Duration total{};
  itemise(step, counts, [&](WorkKind, std::int64_t, Duration cost) { total += cost; });
  return total;
}

std::optional<Counts> WorkMeter::fit(const cmd::Work& work, const Pool& pool) const {
  const Duration left = *work.limit - pool.spent;
  if (left <= 0s && pool.used) return std::nullopt;
  const std::int64_t batch = std::max<std::int64_t>(work.batch, 1);
  const std::int64_t batches = (work.counts.largest() + batch - 1) / batch;
  const bool soft = hardware_.world.engine.soft_budgets;
  // A soft budget starts another batch while any time is left; a hard one only if the batch fits.
  std::int64_t low = 0, high = batches;
  while (low < high) {
    const std::int64_t middle = (low + high + 1) / 2;
    const bool allowed = soft ? price(work.step, work.counts.slice((middle - 1) * batch)) < left
                              : price(work.step, work.counts.slice(middle * batch)) <= left;
    if (allowed) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  // The first work of a frame always gets a batch, or one that never fits would never be done.
  if (low == 0 && batches > 0 && pool.used) return std::nullopt;
  return work.counts.slice(std::max<std::int64_t>(low, 1) * batch);
}

// Once `active_objects_` includes the work.
void WorkMeter::charge_extras(const cmd::Work& work, const Counts& done) {
  const Costs& costs = hardware_.platform.costs;
  if (work.step == Step::disable) return;
  if (work.step == Step::activate) {
    if (!has_activated_) most_objects_ = active_objects_ - done.objects;
    const auto regrown = static_cast<double>(costs.regrown(most_objects_, active_objects_));
    hardware_.frames.charge(work.scene, WorkKind::objects, 0,
                            (has_activated_ ? 0s : costs.slice) + scaled(costs.regrow, regrown));
    most_objects_ = std::max(most_objects_, active_objects_);
    has_activated_ = true;
  }
  if (!costs.has_upkeep()) return;
  const std::int64_t sign = work.step == Step::activate ? 1 : -1;
  active_colliders_ += sign * done.colliders;
  active_bodies_ += sign * done.bodies;
  const Duration upkeep = scaled(costs.collider_upkeep, static_cast<double>(active_colliders_)) +
                          scaled(costs.body_upkeep, static_cast<double>(active_bodies_));
  const double crowding = costs.doubles_at == 0
                              ? 0
                              : static_cast<double>(active_objects_) / static_cast<double>(costs.doubles_at);
  hardware_.frames.set_upkeep(scaled(upkeep, 1 + crowding));
}

std::optional<Counts> WorkMeter::perform(const cmd::Work& work) {
  Pool& pool = pools_[static_cast<std::size_t>(work.pool)];
  const std::optional<Counts> done = work.limit ? fit(work, pool) : work.counts;
  if (!done) return std::nullopt;
  itemise(work.step, *done, [&](WorkKind kind, std::int64_t count, Duration cost) {
    hardware_.frames.charge(work.scene, kind, count, cost);
    if (work.limit) pool.spent += cost;
  });
  pool.used = pool.used || work.limit.has_value();
  if (work.step == Step::activate) active_objects_ += done->objects;
  if (work.step == Step::tear_down) active_objects_ -= done->objects;
  if (has_extras_) charge_extras(work, *done);
  return done;
}

}  // namespace levelsim
