#include "sim/game/frame_costs.h"

#include "sim/model/random_choices.h"
#include "sim/runtime/machine/disk.h"

namespace levelsim::game {

Duration read_time(const DiskSpec& disk, Bytes bytes) {
  DiskSpec steady = disk;
  steady.jitter = 0s;
  steady.tail_chance = {};
  RandomChoices unasked(0);
  Disk idle(steady, unasked);
  idle.submit(SceneId(0), bytes);
  idle.advance(never);
  return idle.now().time_since_epoch();
}

void FrameCosts::move_to(std::int64_t frame) {
  if (frame <= journal_.frame()) return;
  unmeasured_loads_.clear();
  const Duration length = meter_.end_frame();
  journal_.begin_frame(journal_.now() + length, journal_.frame() + 1);
  if (const std::int64_t idle = frame - journal_.frame(); idle > 0) {
    meter_.end_idle_frames(idle);
    journal_.begin_frame(journal_.now() + idle * meter_.idle_length(), frame);
  }
}

void FrameCosts::finish() {
  move_to(journal_.frame() + 1);
  meter_.flush();
}

const SceneCosts* FrameCosts::measured(const std::string& file) const {
  const auto found = game_.platform.scenes.find(file);
  return found == game_.platform.scenes.end() ? nullptr : &found->second;
}

void FrameCosts::charge(const note::Work& work) {
  const Costs& prices = game_.platform.costs;
  for (const Additions& added : work.added) {
    const SceneId scene = game_.scene(added.scene);
    if (const SceneCosts* costs = added.copies > 0 ? measured(added.scene) : nullptr) {
      meter_.charge(scene, WorkKind::objects, added.objects, added.copies * costs->add);
      continue;
    }
    meter_.charge(scene, WorkKind::objects, added.objects, added.objects * prices.object);
    meter_.charge(scene, WorkKind::scripts, added.scripts, added.scripts * prices.script);
    meter_.charge(scene, WorkKind::colliders, added.colliders, added.colliders * prices.collider);
    meter_.charge(scene, WorkKind::bodies, added.bodies, added.bodies * prices.body);
    if (added.copies > 0 && std::erase(unmeasured_loads_, added.scene) > 0)
      meter_.charge(scene, WorkKind::load, added.objects / added.copies,
                    added.objects / added.copies * prices.load);
  }

  Duration freeing{};
  bool is_measured = !work.left.empty();
  for (const std::string& file : work.left) {
    const SceneCosts* costs = measured(file);
    is_measured = is_measured && costs != nullptr;
    if (costs != nullptr) freeing += costs->free;
  }
  // A scene that was taken apart over several frames has little left when its root goes.
  constexpr int most_per_object = 10;
  const Duration counted = work.removed * prices.destroy;
  meter_.charge(work.left.empty() ? SceneId() : game_.scene(work.left.back()), WorkKind::teardown,
                work.removed, is_measured ? std::min(freeing, most_per_object * counted) : counted);
}

void FrameCosts::charge_blocking_load(const std::string& file, Duration disk) {
  meter_.charge(game_.scene(file), WorkKind::stall, 0, disk);
  if (const SceneCosts* costs = measured(file)) {
    meter_.charge(game_.scene(file), WorkKind::load, 0, costs->load);
  } else {
    unmeasured_loads_.push_back(file);
  }
}

}  // namespace levelsim::game
