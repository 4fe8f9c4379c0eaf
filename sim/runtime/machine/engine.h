#pragma once

#include <functional>

#include "sim/runtime/machine/loader.h"
#include "sim/runtime/machine/work_meter.h"

namespace levelsim {

// The modelled game engine from one boot to the next. It carries out the driver's commands on scenes, charges
// for them and reports what became of each, so a driver cannot flatter itself. A command that makes no sense
// in a scene's state does nothing.
class Engine final : private Loader::Client {
 public:
  struct Hooks {
    std::function<bool(SceneId)> read_fails;  // asked once for each read of the disk
    std::function<void(SceneId)> activated, unloaded;
  };

  Engine(Hardware& hardware, const Hooks& hooks);

  void run(const cmd::Read& command);
  void run(const cmd::AwaitRead& command) { loader_.await(command.scene); }
  void run(const cmd::CancelRead& command);
  void run(const cmd::GiveUp& command);
  void run(const cmd::Work& command);
  void run(const cmd::Unload& command);
  void run(const cmd::Sweep& /*command*/) { memory_.sweep(); }
  void run(const cmd::VolumeTests& command) { hardware_.frames.set_volume_tests(command.per_frame); }

  // Once a frame, before the driver's tick.
  void poll() {
    work_.begin_frame();
    memory_.poll();
    loader_.poll();
  }
  // A time not after now means the next frame.
  Time next_change() const { return std::min(loader_.next_change(), memory_.next_change()); }

  SceneState state(SceneId scene) const { return scenes_[scene].state; }
  bool is_in_memory(SceneId scene) const;
  const Memory& memory() const { return memory_; }
  Memory& memory() { return memory_; }
  // Whether any scene is on its way in or out.
  bool is_streaming() const { return in_motion_ > 0; }

 private:
  struct Slot {
    SceneState state = SceneState::unloaded;
    Counts on;                      // switched on so far
    bool unload_requested = false;  // its unload has been requested
  };

  void load_ended(SceneId scene, bool ok) override;
  void unload_ended(SceneId scene) override;
  void set_state(SceneId scene, SceneState state);
  void begin_teardown(SceneId scene);
  void apply(SceneId scene, Step step, const Counts& counts);

  Hardware& hardware_;
  const Hooks& hooks_;
  Memory memory_;
  Loader loader_;
  WorkMeter work_;
  Table<SceneId, Slot> scenes_;
  int in_motion_ = 0;
};

}  // namespace levelsim
