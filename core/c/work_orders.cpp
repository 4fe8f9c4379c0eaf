#include "c/work_orders.h"

namespace levelsim::c {
namespace {

bool fits_in(const Counts& part, const Counts& whole) { return (part - whole).largest() <= 0; }

}  // namespace

Problem WorkOrders::take(std::span<const Input> inputs) {
  undo_.clear();
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    const char* cause = take(inputs[index]);
    if (cause == nullptr) continue;
    for (; !undo_.empty(); undo_.pop_back()) scenes_[undo_.back().first] = undo_.back().second;
    return "inputs[" + std::to_string(index) + "]: " + cause;
  }
  return {};
}

WorkOrders::Progress& WorkOrders::change(SceneId scene) {
  undo_.emplace_back(scene, scenes_[scene]);
  return scenes_[scene];
}

// The end of a read or an unload that nobody awaits is ignored, as the manager ignores it.
const char* WorkOrders::take(const Input& input) {
  if (const auto* read = std::get_if<in::ReadEnded>(&input)) {
    if (scenes_[read->scene].stage == Stage::reading)
      change(read->scene).stage = read->ok ? Stage::loaded : Stage::absent;
  } else if (const auto* unloaded = std::get_if<in::SceneUnloaded>(&input)) {
    if (scenes_[unloaded->scene].stage == Stage::unloading) change(unloaded->scene) = {};
  } else if (const auto* done = std::get_if<in::WorkDone>(&input)) {
    return take(*done);
  }
  return nullptr;
}

const char* WorkOrders::take(const in::WorkDone& done) {
  Progress& scene = change(done.scene);
  if (scene.stage < Stage::loaded) return "work on a scene that is not in memory";
  if (done.step == Step::tear_down) {
    if (!fits_in(done.counts, scene.on)) return "more was torn down than was active";
    scene.on = scene.on - done.counts;
    return nullptr;
  }
  if (scene.stage == Stage::unloading) return "activation of a scene that is being unloaded";
  if (done.step == Step::activate) scene.on = scene.on + done.counts;
  return fits_in(scene.on, world_.scenes[done.scene].counts) ? nullptr
                                                             : "more was activated than the scene has";
}

void WorkOrders::note(const Commands& commands) {
  for (const Command& command : commands) {
    if (const auto* read = std::get_if<cmd::Read>(&command)) scenes_[read->scene] = {Stage::reading};
    if (const auto* cancel = std::get_if<cmd::CancelRead>(&command)) scenes_[cancel->scene] = {};
    if (const auto* unload = std::get_if<cmd::Unload>(&command))
      scenes_[unload->scene].stage = Stage::unloading;
  }
}

}  // namespace levelsim::c
