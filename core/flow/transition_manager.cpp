#include "flow/transition_manager.h"

#include <utility>

namespace levelsim::core {

using Overlap = FlowSettings::Overlap;

TransitionManager::TransitionManager(const Atlas& atlas, PhaseActions& actions, PhaseBarrier& phases,
                                     Levels& levels, Streaming& streaming, PlayerTracker& tracker,
                                     Persistence& persistence)
    : atlas_(atlas),
      world_(atlas.world()),
      actions_(actions),
      phases_(phases),
      levels_(levels),
      streaming_(streaming),
      tracker_(tracker),
      persistence_(persistence) {}

void TransitionManager::boot(TickContext& context) {
  actions_.begin_boot(context);
  holds_start_ = !world_.start_level();
  holds_start_ ? actions_.start_in(world_.start, context)
               : actions_.start_in(world_.start_level(), {}, context);
  actions_.hold_world(context);
}

void TransitionManager::start(const Job& job, TickContext& context) {
  if (job.level && job.level == levels_.current() && !world_.can_reload(job.level)) {
    context.command(cmd::Answer{job.request, Outcome::refused, "it is the current level already"});
    return;
  }
  if (running_.request) overtaken_.push_back(running_.request);
  running_ = job;
  context.command(cmd::Answer{job.request, Outcome::started, {}});
  job.level ? actions_.begin_transition(job.level, job.tags, context)
            : actions_.begin(Phase::restart_notice, job.tags, context);
}

void TransitionManager::take_requests(TickContext& context) {
  for (const Job& job : asked_) {
    const bool busy = phases_.current() != Phase::boot && (running_.request || !queue_.empty());
    const Overlap policy = busy ? world_.flow.overlap : Overlap::queue;
    if (policy == Overlap::refuse) {
      context.command(
          cmd::Answer{job.request, Outcome::refused, "another transition or restart is under way"});
    } else if (policy == Overlap::allow || (phases_.current() == Phase::ready && !busy)) {
      start(job, context);
    } else if (policy != Overlap::drop) {
      for (; policy == Overlap::interrupt && !queue_.empty(); queue_.pop_front()) {
        context.command(
            cmd::Answer{queue_.front().request, Outcome::interrupted, "a later request took its place"});
      }
      queue_.push_back(job);
      context.command(cmd::Answer{job.request, Outcome::queued, {}});
      interrupting_ = policy == Overlap::interrupt && running_.request;
    }
  }
  asked_.clear();
}

void TransitionManager::call_off(Outcome outcome, std::string_view reason, TickContext& context) {
  phases_.dismiss_everyone(WaitEnd::interrupted, context);
  if (phases_.current() == Phase::restart_done) return;
  if (running_.outcome == Outcome::done) {
    running_.outcome = outcome;
    running_.reason = reason;
  }
  // A reset that has begun is finished first, or the world would be left half reset.
  if (phases_.current() == Phase::restart_main && persistence_.is_resetting()) return;
  if (!running_.level) {
    actions_.begin(Phase::restart_done, running_.tags, context);
  } else if (phases_.current() != Phase::transition_post) {
    actions_.begin(Phase::transition_post, {}, context);
  }
}

// A level starts over and its players with it. In the open world the players stay, so that nothing has to be
// read.
void TransitionManager::reset_scenes(TickContext& context) {
  if (const LevelId level = levels_.current()) {
    persistence_.begin_reset(scenes_of(atlas_, level), context);
    tracker_.carry_everyone(levels_.entrance(), context);
    return;
  }
  persistence_.begin_reset(persistence_.scenes_with_history(), context);
}

void TransitionManager::finish(TickContext& context) {
  for (const RequestId request : overtaken_)
    context.command(cmd::Answer{request, Outcome::interrupted, "a later request overtook it"});
  overtaken_.clear();
  if (running_.request) context.command(cmd::Answer{running_.request, running_.outcome, running_.reason});
  running_ = {};
  phases_.announce(Phase::ready, context);
}

void TransitionManager::advance(TickContext& context) {
  switch (phases_.current()) {
    case Phase::boot:
      if (world_.start_level()) levels_.enter(world_.start_level(), context);
      return finish(context);
    case Phase::ready:
      for (; !running_.request && !queue_.empty(); queue_.pop_front()) start(queue_.front(), context);
      return;
    case Phase::transition_pre: return actions_.begin(Phase::transition_main, {}, context);
    case Phase::transition_main: return actions_.begin(Phase::transition_post, {}, context);
    case Phase::restart_notice: return actions_.begin(Phase::restart_pre, running_.tags, context);
    case Phase::restart_pre:
      actions_.begin(Phase::restart_main, running_.tags, context);
      return reset_scenes(context);
    case Phase::restart_main: return actions_.begin(Phase::restart_post, running_.tags, context);
    case Phase::restart_post: return actions_.begin(Phase::restart_done, running_.tags, context);
    case Phase::transition_post:
    case Phase::restart_done: return finish(context);
  }
}

bool TransitionManager::is_idle() const {
  return phases_.current() == Phase::ready && asked_.empty() && queue_.empty() && !holds_start_ &&
         !persistence_.is_resetting() && !actions_.is_reloading();
}

// At most one phase begins in a tick, so that each is heard before it ends.
void TransitionManager::update(TickContext& context) {
  if (is_idle()) return;
  const Epoch epoch = phases_.epoch();
  const auto is_same_phase = [&] { return phases_.epoch() == epoch; };
  if (!epoch) boot(context);
  if (holds_start_ && (tracker_.has_anyone_joined() || has_remote_player_ || levels_.current())) {
    streaming_.need(world_.start, {Holder::Kind::start}, Want::none, false, context);
    holds_start_ = false;
  }
  const bool awaited_peers = phases_.awaits_peers();
  levels_.update(awaited_peers, context);
  actions_.follow_reload(context);
  take_requests(context);
  if (is_same_phase() && std::exchange(interrupting_, false))
    call_off(Outcome::interrupted, "a later request took its place", context);
  if (const Trouble remote = std::exchange(remote_trouble_, Trouble::none);
      is_same_phase() && remote != Trouble::none) {
    call_off(Outcome::failed,
             remote == Trouble::load_failed ? "a client failed to load the level" : "a client timed out",
             context);
  }
  persistence_.continue_reset(context);
  actions_.set_resetting(persistence_.is_resetting());
  if (phases_.current() == Phase::restart_main && is_called_off())
    call_off(running_.outcome, running_.reason, context);
  if (const Trouble own = is_same_phase() ? actions_.watch(context) : Trouble::none; own != Trouble::none) {
    call_off(Outcome::failed,
             own == Trouble::load_failed ? "a scene of the level failed to load" : "it timed out", context);
  }
  if (is_same_phase() && actions_.is_done()) advance(context);
  // A level that was waiting for peers to let go of it need not any more.
  if (awaited_peers && !phases_.awaits_peers()) context.wake_next_frame();
}

Violation TransitionManager::validate() const {
  const Phase phase = phases_.current();
  if (is_transition(phase) != static_cast<bool>(running_.level) ||
      is_restart(phase) != (running_.request && !running_.level)) {
    return "the phase does not belong to the running request";
  }
  if (!asked_.empty()) return "a request was not taken up in its tick";
  if (persistence_.is_resetting() && phase != Phase::restart_main && world_.flow.overlap != Overlap::allow)
    return "restart.main has ended with scenes left to reset";
  return {};
}

}  // namespace levelsim::core
