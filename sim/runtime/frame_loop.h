#pragma once

#include "sim/runtime/host.h"
#include "sim/runtime/interrupter.h"

namespace levelsim {

// One machine's frame loop. It visits a frame only if something can change in it.
class FrameLoop {
 public:
  explicit FrameLoop(Context& context)
      : context_(context),
        simulation_(context),
        host_(context, simulation_),
        interrupter_(context, simulation_) {}

  struct NextFrame {
    std::optional<Ending> ending;
    bool pending = false;
    Time next_change;  // a time not after now means the next frame
  };

  // Each leaves the clock at the start of the next frame. Only the host decides when the run is over.
  NextFrame play_host_frame();
  Time play_client_frame(ClientStatus& status);

  // The start of the first frame at or after `time`, if those before it are idle.
  Time first_frame_at(Time time) const {
    return now() + frames_until(time) * context_.hardware.frames.idle_length();
  }
  void skip_to(Time time);
  void end(Ending how, bool pending);

  Time now() const { return context_.clock.now(); }
  Time last_frame_start() const { return last_frame_start_; }  // of the host
  Context& context() { return context_; }
  Simulation& simulation() { return simulation_; }

 private:
  void begin_frame();
  Duration finish_frame();
  void settle();
  bool is_at_rest();
  bool is_driver_busy() const;
  Time wait_deadline();
  Time next_pending();
  Time next_visit(Time next_change) const;
  NextFrame look_ahead();
  std::int64_t frames_until(Time time) const;

  Context& context_;
  Simulation simulation_;
  Host host_;
  Interrupter interrupter_;
  Time settling_since_ = never, idle_since_ = never, last_frame_start_;
};

}  // namespace levelsim
