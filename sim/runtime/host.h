#pragma once

#include "sim/runtime/simulation.h"

namespace levelsim {

// The simulator's side of the port: ticks the driver and hands each command to the part that carries it out.
class Host {
 public:
  Host(Context& context, Simulation& simulation);

  // Does nothing in a frame in which the driver has no use for a tick, if idle frames may be skipped.
  void tick();
  // When the driver next has something to do; a time not after now means the next frame.
  Wake wake() const { return has_news() ? Wake{} : wake_; }

 private:
  // There is an input, or a change that brings a tick without one.
  bool has_news() const {
    return !context_.hardware.inbox.empty() || context_.clock.is_paused() != was_paused_ ||
           context_.engine->memory().pressure() != pressure_ || context_.power_is_cut;
  }
  void boot();
  void cut_power();
  void run(const cmd::Announce& command);
  void run(const cmd::Answer& command);
  template <class Command>
  void run(const Command& command);

  Context& context_;
  Simulation& simulation_;
  Engine::Hooks hooks_;
  std::unique_ptr<Driver> driver_;
  std::vector<Input> inputs_;
  Commands commands_;
  Duration allowance_ = context_.hardware.platform.frame.budget() - context_.hardware.platform.frame.base;
  Wake wake_;
  bool was_paused_ = false;
  Bytes pressure_;
};

}  // namespace levelsim
