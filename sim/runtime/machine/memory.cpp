#include "sim/runtime/machine/memory.h"

#include "sim/model/platform.h"

namespace levelsim {

void Memory::report(SceneId scene) {
  if (used() == reported_) return;
  reported_ = used();
  hardware_.journal.emit(ev::Memory{reported_, scene, pressure_});
}

void Memory::claim(SceneId scene) {
  ledger_.claim(scene);
  report(scene);
  const std::optional<Bytes>& total = hardware_.platform.memory;
  if (total && pressure_ends_ == never && hardware_.faults.strikes(Fault::memory_pressure)) {
    // Something else takes up to a quarter of the memory, as far as it is free, for five seconds.
    const Bytes share{total->count / 32 * hardware_.faults.strength(Fault::memory_pressure, 8)};
    pressure_ = std::clamp(*total - ledger_.used() - games_own_, Bytes{}, share);
    pressure_ends_ = hardware_.journal.now() + 5s;
    report({});
  }
}

void Memory::arrive(SceneId scene) {
  ledger_.arrive(scene);
  live_objects_ += hardware_.world.scenes[scene].counts.objects;
}

void Memory::release(SceneId scene, bool was_loaded) {
  ledger_.release(scene, was_loaded);
  if (was_loaded) live_objects_ -= hardware_.world.scenes[scene].counts.objects;
  report(scene);
}

void Memory::sweep() {
  const Duration cost = scaled(hardware_.platform.costs.sweep, static_cast<double>(live_objects_));
  hardware_.frames.charge({}, WorkKind::sweep, live_objects_, cost);
  hardware_.journal.emit(ev::Swept{ledger_.sweep()});
  report({});
}

void Memory::end_pressure() {
  pressure_ = {};
  pressure_ends_ = never;
  report({});
}

}  // namespace levelsim
