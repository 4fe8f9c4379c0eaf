#include "sim/play/run.h"

#include "sim/play/host.h"
#include "sim/play/interrupter.h"

namespace levelsim {
namespace {

// The frame loop. It visits a frame only if something can change in it, and decides when the run is over.
class Run {
 public:
  explicit Run(Context& context)
      : context_(context),
        simulation_(context),
        host_(context, simulation_),
        interrupter_(context, simulation_) {}

  void play(Script& script) {
    context_.journal.emit(ev::Log{});
    if (context_.options.shuffle) context_.scheduler.shuffle();
    script.start(simulation_);
    while (true) {
      run_frame();
      const Duration length = context_.hardware.frames.end_frame();
      const Outlook outlook = look_ahead();
      context_.clock.advance(1, length);
      if (outlook.ending) {
        context_.hardware.frames.flush();
        context_.journal.emit(ev::Ended{*outlook.ending, outlook.pending});
        return;
      }
      if (context_.options.skip_idle_frames && !interrupter_.is_poised()) skip_to(outlook.next_change);
    }
  }

 private:
  struct Outlook {
    std::optional<Ending> ending;
    bool pending = false;
    Time next_change;
  };

  void run_frame() {
    Scheduler& scheduler = context_.scheduler;
    Players& players = simulation_.players();
    context_.engine->poll();
    players.advance();
    scheduler.drain();
    scheduler.start_due_timers();
    players.start_joins();
    interrupter_.ask();
    host_.tick();
    scheduler.drain();
    scheduler.judge_conditions();
    players.start_joins();
    if (simulation_.is_settling()) settle();
  }

  void settle() {
    if (settling_since_ == never) settling_since_ = context_.clock.now();
    // Not before the world is ready, or a transition that a pause has locked would go unseen.
    while (simulation_.is_ready() && context_.clock.is_paused())
      context_.clock.resume(context_.clock.pausers().back());
  }

  // The world has nothing left to do, though tasks may have.
  bool is_at_rest() {
    const Wake wake = host_.wake();
    return simulation_.is_ready() && !simulation_.requests().any_pending() &&
           simulation_.players().oldest_arrival() == never && context_.engine->next_change() == never &&
           (wake.at == never || wake.routine);
  }

  // When the oldest wait will have lasted too long: a phase, an arrival, or a predicate with all else idle.
  Time wait_deadline() {
    const Progress& progress = simulation_.progress();
    Time since = simulation_.players().oldest_arrival();
    if (progress.phase() != Phase::ready) since = std::min(since, progress.phase_began());
    if (!simulation_.is_settling()) since = std::min(since, idle_since_);
    return since == never ? never : since + context_.setup.checks.settle_limit;
  }

  Outlook look_ahead() {
    const Time now = context_.clock.now();
    const Players& players = simulation_.players();
    const Wake wake = host_.wake();
    const Scheduler& scheduler = context_.scheduler;
    Time pending = std::min({context_.engine->next_change(), players.next_change(), scheduler.next_change(),
                             wake.routine ? never : wake.at});
    idle_since_ =
        pending == never ? std::max(std::min(idle_since_, now), scheduler.last_condition_met()) : never;
    if (scheduler.is_polling(players.any_moving())) pending = Time{};
    if (pending == never) {
      return {simulation_.is_settling() && is_at_rest() ? Ending::settled : Ending::stuck, false};
    }

    Time deadline = wait_deadline();
    if (now >= deadline) return {Ending::outlasted, true};
    if (simulation_.is_settling()) {
      const Duration limit = context_.setup.checks.settle_limit;
      const bool overdue = now >= settling_since_ + limit;
      // Tasks that never end are left behind. If they have kept the world busy, it gets time without them.
      if ((overdue || context_.stage == RunStage::closing) && is_at_rest()) return {Ending::settled, true};
      if (overdue && (!context_.stirred || context_.stage == RunStage::closing))
        return {Ending::outlasted, true};
      if (overdue) {
        context_.stage = RunStage::closing;
        settling_since_ = now;
      }
      deadline = std::min(deadline, settling_since_ + limit);
    }
    return {std::nullopt, true, std::min({pending, wake.at, deadline})};
  }

  void skip_to(Time time) {
    const Time now = context_.clock.now();
    if (time <= now) return;
    FrameMeter& frames = context_.hardware.frames;
    const Duration length = frames.idle_length();
    const std::int64_t count = (time - now + length - 1ns) / length;
    frames.end_idle_frames(count);
    context_.clock.advance(count, length);
  }

  Context& context_;
  Simulation simulation_;
  Host host_;
  Interrupter interrupter_;
  Time settling_since_ = never, idle_since_ = never;
};

}  // namespace

void play(const Setup& setup, Script& script, ChoiceSource& choices, Names& names, EventSink& sink,
          const RunOptions& options) {
  Context context(setup, choices, names, sink, options);
  Run(context).play(script);
}

}  // namespace levelsim
