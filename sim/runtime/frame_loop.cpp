#include "sim/runtime/frame_loop.h"

namespace levelsim {

// Up to and including the driver's tick.
void FrameLoop::begin_frame() {
  Scheduler& scheduler = context_.scheduler;
  Players& players = simulation_.players();
  context_.engine->poll();
  if (context_.is_networked) simulation_.peers().poll();
  players.advance();
  scheduler.drain();
  scheduler.start_due_timers();
  players.start_joins();
  interrupter_.ask();
  host_.tick();
}

Duration FrameLoop::finish_frame() {
  context_.scheduler.drain();
  context_.scheduler.judge_conditions();
  simulation_.players().start_joins();
  if (simulation_.is_settling()) settle();
  const Duration length = context_.hardware.frames.end_frame();
  if (context_.is_networked && length > context_.hardware.platform.frame.budget())
    simulation_.peers().stall(length);
  return length;
}

FrameLoop::NextFrame FrameLoop::play_host_frame() {
  begin_frame();
  last_frame_start_ = now();
  const Duration length = finish_frame();
  NextFrame next = look_ahead();
  context_.clock.advance(1, length);
  next.next_change = next_visit(next.next_change);
  // In a network game another machine's driver may act in any frame, so no frame is known to be idle.
  if (!next.ending && !context_.is_networked && next.next_change > now()) host_.tick_ahead(next.next_change);
  next.next_change = std::min(next.next_change, host_.wake().at);
  return next;
}

Time FrameLoop::play_client_frame(ClientStatus& status) {
  begin_frame();
  const Duration length = finish_frame();
  const Time deadline = wait_deadline();
  const bool moving = simulation_.players().any_moving();
  const Time pending = context_.scheduler.is_polling(moving) ? Time{} : next_pending();
  status = {.busy = pending != never || is_driver_busy(),
            .restless = !is_at_rest(),
            .moving = moving,
            .changing_phase = simulation_.progress().phase() > Phase::ready,
            .overdue = now() >= deadline};
  context_.clock.advance(1, length);
  return next_visit(std::min({pending, host_.wake().at, deadline}));
}

Time FrameLoop::next_visit(Time next_change) const {
  if (!context_.options.skip_idle_frames || interrupter_.is_poised()) return Time{};
  return std::min(next_change, context_.hardware.frames.next_long_idle_frame());
}

void FrameLoop::settle() {
  if (settling_since_ == never) settling_since_ = now();
  // Not before the world is ready, or a transition that a pause has locked would go unseen.
  if (simulation_.is_ready()) context_.clock.end_story_pauses();
}

// The world has nothing left to do, though tasks may have.
bool FrameLoop::is_at_rest() {
  return simulation_.is_ready() && !context_.clock.is_paused() && !simulation_.requests().any_pending() &&
         simulation_.players().oldest_arrival() == never && context_.engine->next_change() == never &&
         simulation_.peers().next_change() == never && context_.clients.restless == 0 && !is_driver_busy();
}

// When the oldest wait will have lasted too long: a phase, an arrival, or a predicate with all else idle.
Time FrameLoop::wait_deadline() {
  const Progress& progress = simulation_.progress();
  Time since = simulation_.players().oldest_arrival();
  if (progress.phase() != Phase::ready) since = std::min(since, progress.phase_began());
  if (!simulation_.is_settling()) since = std::min(since, idle_since_);
  return since == never ? never : since + context_.setup.checks.settle_limit;
}

bool FrameLoop::is_driver_busy() const {
  const Wake wake = host_.wake();
  return wake.at != never && !wake.routine;
}

// The next change that is not the driver's.
Time FrameLoop::next_pending() {
  return std::min({context_.engine->next_change(), simulation_.players().next_change(),
                   context_.scheduler.next_change(), simulation_.peers().next_change()});
}

// The result's `next_change` leaves out the driver's wake.
FrameLoop::NextFrame FrameLoop::look_ahead() {
  const Scheduler& scheduler = context_.scheduler;
  const ClientCounts& clients = context_.clients;
  Time pending = next_pending();
  const auto is_idle = [&] { return pending == never && clients.busy == 0 && !is_driver_busy(); };
  idle_since_ = is_idle() ? std::max(std::min(idle_since_, now()), scheduler.last_condition_met()) : never;
  if (scheduler.is_polling(simulation_.players().any_moving() || clients.moving > 0)) pending = Time{};
  if (is_idle()) return {simulation_.is_settling() && is_at_rest() ? Ending::settled : Ending::stuck, false};

  Time deadline = wait_deadline();
  if (now() >= deadline || clients.overdue > 0) return {Ending::outlasted, true};
  if (simulation_.is_settling()) {
    const Duration limit = context_.setup.checks.settle_limit;
    const bool overdue = now() >= settling_since_ + limit;
    // Tasks that never end are left behind. If they have kept the world busy, it gets time without them.
    if ((overdue || context_.stage == RunStage::closing) && is_at_rest()) return {Ending::settled, true};
    if (overdue && (!context_.has_new_work || context_.stage == RunStage::closing))
      return {Ending::outlasted, true};
    if (overdue) {
      context_.stage = RunStage::closing;
      settling_since_ = now();
    }
    deadline = std::min(deadline, settling_since_ + limit);
  }
  return {std::nullopt, true, std::min(pending, deadline)};
}

std::int64_t FrameLoop::frames_until(Time time) const {
  if (time <= now()) return 0;
  const Duration length = context_.hardware.frames.idle_length();
  return (time - now() + length - 1ns) / length;
}

void FrameLoop::skip_to(Time time) {
  const std::int64_t count = frames_until(time);
  if (count == 0) return;
  FrameMeter& frames = context_.hardware.frames;
  frames.end_idle_frames(count);
  context_.clock.advance(count, frames.idle_length());
}

void FrameLoop::end(Ending how, bool pending) {
  context_.hardware.frames.flush();
  context_.journal.emit(ev::Ended{how, pending});
}

}  // namespace levelsim
