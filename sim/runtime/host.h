#pragma once

#include "sim/runtime/simulation.h"

namespace levelsim {

// Frames of one length, in which nothing can happen unless the driver gives a command.
struct IdleFrames {
  // Moves to the first frame that starts at or after `time`. Returns false, and stays, if there is none.
  bool move_to(Time time) {
    if (time >= end) return false;
    const Duration wait = time - std::min(time, tick.now);
    const Duration ahead = wait == 0s       ? 0s
                           : wait <= length ? length
                                            : (wait + length - 1ns) / length * length;
    if (tick.now + ahead >= end) return false;
    tick.now += ahead;
    if (!tick.paused) tick.game_now += ahead;
    return true;
  }

  Tick tick;  // of the current frame
  Duration length{};
  Time end;  // each of the frames starts before this
};

// A driver that can take the ticks of idle frames without the frame loop.
class IdlingDriver : public Driver {
 public:
  // Takes the ticks that are due in these frames, up to the first that gives a command. Returns the new wake,
  // which is the frame of the last tick taken: `tick` gives that frame's commands when the frame is played.
  virtual Wake tick_ahead(const IdleFrames& frames) = 0;
};

// The simulator's side of the port: ticks the driver and hands each command to the part that carries it out.
class Host {
 public:
  Host(Context& context, Simulation& simulation);

  // Does nothing in a frame in which the driver has no use for a tick, if idle frames may be skipped.
  void tick();
  // Between two frames: tells the driver that nothing else can happen before `end`, which may put off `wake`.
  void tick_ahead(Time end) {
    if (idling_ != nullptr && wake_.at < end && !has_news())
      wake_ = idling_->tick_ahead({current_tick(), context_.hardware.frames.idle_length(), end});
  }
  // When the driver next has something to do; a time not after now means the next frame.
  Wake wake() const { return has_news() ? Wake{} : wake_; }

 private:
  // There is an input, or a change that brings a tick without one.
  bool has_news() const {
    return !context_.hardware.inbox.empty() || context_.clock.is_paused() != was_paused_ ||
           context_.engine->memory().reserved() != reserved_memory_ || context_.power_is_cut;
  }
  Tick current_tick() const;
  void boot();
  void cut_power();
  void run(const cmd::Announce& command);
  void run(const cmd::Answer& command);
  void run(const cmd::KillPlayer& command);
  template <class Command>
  void run(const Command& command);

  Context& context_;
  Simulation& simulation_;
  Engine::Hooks hooks_;
  std::unique_ptr<Driver> driver_;
  IdlingDriver* idling_ = nullptr;  // `driver_`, if it is one
  std::vector<Input> inputs_;
  Commands commands_;
  Duration allowance_ = context_.hardware.platform.frame.budget() - context_.hardware.platform.frame.base;
  Wake wake_;
  bool was_paused_ = false;
  Bytes reserved_memory_;
  std::map<RequestId, std::string_view> restores_;  // the slot of each that has no final answer
};

}  // namespace levelsim
