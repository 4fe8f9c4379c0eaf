#include "sim/runtime/machine/engine.h"

namespace levelsim {
namespace {

bool is_in_motion(SceneState state) {
  return state == SceneState::loading || state == SceneState::activating || state == SceneState::deactivating;
}

Counts within(const Counts& counts, const Counts& most) {
  const auto limited = [](std::int64_t count, std::int64_t limit) {
    return std::clamp<std::int64_t>(count, 0, limit);
  };
  return {limited(counts.objects, most.objects), limited(counts.scripts, most.scripts),
          limited(counts.colliders, most.colliders), limited(counts.bodies, most.bodies)};
}

}  // namespace

Engine::Engine(Hardware& hardware, const Hooks& hooks)
    : hardware_(hardware),
      hooks_(hooks),
      memory_(hardware),
      loader_(hardware, memory_, *this),
      work_(hardware),
      scenes_(hardware.world.scenes.size()) {}

bool Engine::is_in_memory(SceneId scene) const {
  return state(scene) >= SceneState::loaded && state(scene) <= SceneState::deactivating;
}

void Engine::set_state(SceneId scene, SceneState state) {
  in_motion_ += static_cast<int>(is_in_motion(state)) - static_cast<int>(is_in_motion(scenes_[scene].state));
  scenes_[scene].state = state;
}

void Engine::run(const cmd::Read& command) {
  const SceneId scene = command.scene;
  hardware_.journal.emit(ev::LoadRequested{scene});
  // A second copy is a finding in itself, and is followed no further.
  if (state(scene) == SceneState::loading || is_in_memory(scene)) return;
  set_state(scene, SceneState::loading);
  loader_.load(scene, command.hold, !memory_.ledger().is_uncollected(scene) && hooks_.read_fails(scene));
  if (hardware_.faults.strikes(Fault::frame_spike)) {
    const Duration spike = hardware_.faults.strength(Fault::frame_spike, 50) * 10ms;
    hardware_.frames.charge({}, WorkKind::spike, 0, spike);
  }
}

void Engine::load_ended(SceneId scene, bool ok) {
  set_state(scene, ok ? SceneState::loaded : SceneState::unloaded);
  if (ok) {
    hardware_.journal.emit(ev::Loaded{scene});
  } else {
    hardware_.journal.emit(ev::LoadFailed{scene});
    memory_.release(scene, false);
  }
  hardware_.inbox.emplace_back(in::ReadEnded{scene, ok});
}

void Engine::run(const cmd::CancelRead& command) {
  if (state(command.scene) != SceneState::loading || !hardware_.world.engine.cancels_loads) return;
  set_state(command.scene, SceneState::unloaded);
  hardware_.journal.emit(ev::LoadCancelled{command.scene});
  memory_.release(command.scene, false);
  loader_.cancel(command.scene);
}

void Engine::run(const cmd::GiveUp& command) {
  if (state(command.scene) != SceneState::unloaded) return;
  set_state(command.scene, SceneState::failed);
  hardware_.journal.emit(ev::LoadAbandoned{command.scene});
}

void Engine::begin_teardown(SceneId scene) {
  if (state(scene) != SceneState::active && state(scene) != SceneState::activating) return;
  set_state(scene, SceneState::deactivating);
  hardware_.journal.emit(ev::Inactive{scene});
}

void Engine::apply(SceneId scene, Step step, const Counts& counts) {
  Slot& slot = scenes_[scene];
  const Counts before = slot.on;
  if (step == Step::tear_down) {
    begin_teardown(scene);
    slot.on = slot.on - counts;
  } else {
    if (slot.state != SceneState::activating) {
      hardware_.journal.emit(ev::Activating{scene});
      set_state(scene, SceneState::activating);
    }
    loader_.let_through(scene);
    if (step == Step::activate) slot.on = slot.on + counts;
  }
  if (slot.on.bodies != before.bodies || (slot.on.bodies > 0 && slot.on.colliders != before.colliders)) {
    hardware_.journal.emit(ev::Bodies{scene, slot.on.bodies, slot.on.colliders});
  }
  hardware_.inbox.emplace_back(in::WorkDone{scene, step, counts});

  if (step == Step::activate && slot.on == hardware_.world.scenes[scene].counts) {
    set_state(scene, SceneState::active);
    hardware_.journal.emit(ev::Active{scene});
    hooks_.activated(scene);
  } else if (step == Step::tear_down && slot.on.empty()) {
    if (slot.unload_requested) {
      loader_.unload(scene);
    } else {
      set_state(scene, SceneState::loaded);
      hardware_.journal.emit(ev::Dormant{scene});
    }
  }
}

void Engine::run(const cmd::Work& command) {
  const SceneId scene = command.scene;
  const Slot& slot = scenes_[scene];
  const bool down = command.step == Step::tear_down;
  const bool possible = down ? slot.state != SceneState::loaded && !(slot.unload_requested && slot.on.empty())
                             : slot.state != SceneState::active && !slot.unload_requested;
  if (!is_in_memory(scene) || !possible) return;
  cmd::Work work = command;
  work.counts = within(command.counts, down ? slot.on : hardware_.world.scenes[scene].counts - slot.on);
  if (const std::optional<Counts> done = work_.perform(work)) apply(scene, work.step, *done);
}

void Engine::run(const cmd::Unload& command) {
  const SceneId scene = command.scene;
  Slot& slot = scenes_[scene];
  if (!is_in_memory(scene) || slot.unload_requested) return;
  slot.unload_requested = true;
  hardware_.journal.emit(ev::UnloadRequested{scene});
  begin_teardown(scene);
  if (slot.on.empty()) {
    set_state(scene, SceneState::deactivating);
    loader_.unload(scene);
  } else if (!command.sliced) {
    run(cmd::Work{scene, Step::tear_down, slot.on, std::nullopt, 1, Step::tear_down});
  }
}

void Engine::unload_ended(SceneId scene) {
  set_state(scene, SceneState::unloaded);
  scenes_[scene].unload_requested = false;
  hardware_.journal.emit(ev::Unloaded{scene});
  memory_.release(scene, true);
  hardware_.inbox.emplace_back(in::SceneUnloaded{scene});
  hooks_.unloaded(scene);
}

}  // namespace levelsim
