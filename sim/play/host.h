#pragma once

#include "sim/play/simulation.h"

namespace levelsim {

// The simulator's side of the port: ticks the driver and hands each command to the part that carries it out.
class Host {
 public:
  Host(Context& context, Simulation& simulation);

  // Does nothing in a frame in which the driver has no use for a tick, if idle frames may be skipped.
  void tick();
  // When the driver next has something to do; a time not after now means the next frame.
  Wake wake() const { return has_news() ? Wake{news_keeps_until_} : wake_; }

  // After a frame has ended: spares the driver the ticks in which it would only take note of its work, or
  // repeat it. The next frame starts at `next`, and nothing else is due before `calm_until`.
  void spare_ticks(Time next, Time calm_until) {
    if (context_.hardware.inbox.empty() || calm_until <= next || is_upset()) return;
    context_.engine->may_repeat() ? plan_repetition() : offer_news(next);
  }
  // Does that work, if there is any, in frames that are being skipped.
  void repeat(std::int64_t frames) {
    if (news_keeps_until_ != Time{}) context_.engine->repeat(repeated_, frames);
  }

 private:
  bool has_news() const { return !context_.hardware.inbox.empty() || is_upset(); }
  // Something other than an input has changed since the last tick.
  bool is_upset() const {
    return context_.clock.is_paused() != was_paused_ || context_.engine->memory().pressure() != pressure_ ||
           context_.power_is_cut;
  }
  void plan_repetition();
  void offer_news(Time next);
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
  cmd::Work repeated_{};
  Time news_keeps_until_;
  bool was_paused_ = false;
  Bytes pressure_;
};

}  // namespace levelsim
