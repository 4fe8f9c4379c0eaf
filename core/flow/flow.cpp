#include "flow/flow.h"

#include <utility>

namespace levelsim::core {

using Overlap = FlowSettings::Overlap;

Flow::Flow(const Atlas& atlas, Phases& phases, Levels& levels, Streamer& streamer, Tracker& tracker,
           Persistence& persistence)
    : atlas_(atlas),
      world_(atlas.world()),
      phases_(phases),
      levels_(levels),
      streamer_(streamer),
      tracker_(tracker),
      persistence_(persistence) {}

void Flow::boot(Turn& turn) {
  phases_.announce(Phase::boot, turn);
  phases_.open_streaming_wait(turn);
  if (world_.start_level()) {
    levels_.bring(world_.start_level(), turn);
  } else {
    streamer_.need(world_.start, {Holder::Kind::start}, Want::active, false, turn);
    holds_start_ = true;
    awaited_at_boot_.push_back(world_.start);
  }
  for (const SceneId id : world_.scenes.ids()) {
    const bool persistent = world_.scenes[id].persistent;
    if (!persistent && !world_.streaming.load_everything) continue;
    streamer_.need(id, {Holder::Kind::world}, persistent ? Want::active : Want::loaded, false, turn);
    awaited_at_boot_.push_back(id);
  }
}

bool Flow::start(const Job& job, Turn& turn) {
  if (job.level && job.level == levels_.current()) {
    turn.command(cmd::Answer{job.request, Outcome::refused, "it is the current level already"});
    return false;
  }
  if (running_.request) overtaken_.push_back(running_.request);
  running_ = job;
  turn.command(cmd::Answer{job.request, Outcome::started, {}});
  phases_.announce(job.level ? Phase::transition_pre : Phase::restart_notice, turn, job.tags);
  if (job.level) {
    phases_.open_streaming_wait(turn);
    outgoing_ = job.level;
    levels_.bring(job.level, turn);
  }
  return true;
}

void Flow::take_requests(Turn& turn) {
  for (const Job& job : asked_) {
    const bool busy = phases_.current() != Phase::boot && (running_.request || !queue_.empty());
    const Overlap policy = busy ? world_.flow.overlap : Overlap::queue;
    if (policy == Overlap::refuse) {
      turn.command(cmd::Answer{job.request, Outcome::refused, "another transition or restart is under way"});
    } else if (policy == Overlap::allow || (phases_.current() == Phase::ready && !busy)) {
      start(job, turn);
    } else if (policy != Overlap::drop) {
      for (; policy == Overlap::interrupt && !queue_.empty(); queue_.pop_front()) {
        turn.command(
            cmd::Answer{queue_.front().request, Outcome::interrupted, "a later request took its place"});
      }
      queue_.push_back(job);
      turn.command(cmd::Answer{job.request, Outcome::queued, {}});
      interrupting_ = policy == Overlap::interrupt && running_.request;
    }
  }
  asked_.clear();
}

bool Flow::is_streaming_done(Turn& turn) {
  switch (phases_.current()) {
    case Phase::boot: {
      const auto is_there = [&](SceneId scene) {
        return streamer_.want(scene) == Want::active ? streamer_.is_active(scene)
                                                     : streamer_.is_loaded(scene);
      };
      while (!awaited_at_boot_.empty() && is_there(awaited_at_boot_.back())) awaited_at_boot_.pop_back();
      return awaited_at_boot_.empty() && (!world_.start_level() || levels_.is_complete(world_.start_level()));
    }
    case Phase::transition_pre: return levels_.is_complete(running_.level);
    case Phase::transition_post:
      return !tracker_.is_anyone_being_carried() && !levels_.is_any_leaving() &&
             phases_.has_lasted(world_.flow.post_pause, turn);
    case Phase::transition_main:
    case Phase::restart_main: return !tracker_.is_anyone_being_carried();
    default: return true;
  }
}

void Flow::watch_streaming(Turn& turn) {
  if (phases_.current() == Phase::transition_pre && levels_.has_failed(running_.level)) {
    phases_.close_streaming_wait(WaitEnd::reported, turn);
    call_off(Outcome::failed, "a scene of the level failed to load", WaitEnd::interrupted, turn);
  } else if (is_streaming_done(turn)) {
    phases_.close_streaming_wait(WaitEnd::reported, turn);
  } else {
    phases_.open_streaming_wait(turn);
  }
}

// Streaming can be given up on only while there is an old level to stay in.
void Flow::watch_timeout(Turn& turn) {
  const bool level_is_late = phases_.awaits_streaming() && phases_.current() == Phase::transition_pre;
  if (!world_.flow.timeout || (!phases_.awaits_participants() && !level_is_late)) return;
  if (!phases_.has_lasted(*world_.flow.timeout, turn)) return;
  if (level_is_late) phases_.close_streaming_wait(WaitEnd::timeout, turn);
  if (running_.request && (level_is_late || world_.flow.on_timeout == FlowSettings::OnTimeout::abort)) {
    call_off(Outcome::failed, "it timed out", WaitEnd::timeout, turn);
  } else {
    phases_.dismiss_participants(WaitEnd::timeout, turn);
  }
}

// Whatever is called off still ends by way of its last phase, which tidies up.
void Flow::call_off(Outcome outcome, std::string_view reason, WaitEnd how, Turn& turn) {
  phases_.dismiss_participants(how, turn);
  if (phases_.current() == Phase::restart_done) return;
  if (running_.outcome == Outcome::done) {
    running_.outcome = outcome;
    running_.reason = reason;
  }
  if (!running_.level) {
    phases_.announce(Phase::restart_done, turn, running_.tags);
    phases_.clean_up(turn);
  } else if (phases_.current() != Phase::transition_post) {
    begin_post(turn);
  }
}

void Flow::begin_post(Turn& turn) {
  phases_.announce(Phase::transition_post, turn);
  phases_.open_streaming_wait(turn);
  levels_.dismiss(outgoing_, turn);
  levels_.update(turn);
}

// A level starts over and its players with it. In the open world they stay, so that nothing has to be read.
void Flow::reset_scenes(Turn& turn) {
  if (const LevelId level = levels_.current()) {
    for (const SceneId scene : atlas_.scenes_in(world_.levels[level].space)) persistence_.reset(scene, turn);
    tracker_.carry_everyone(levels_.entrance(), turn);
    return;
  }
  for (const SceneId scene : world_.scenes.ids()) {
    if (persistence_.is_open(scene)) persistence_.reset(scene, turn);
  }
}

void Flow::finish(Turn& turn) {
  for (const RequestId request : overtaken_)
    turn.command(cmd::Answer{request, Outcome::interrupted, "a later request overtook it"});
  overtaken_.clear();
  if (running_.request) turn.command(cmd::Answer{running_.request, running_.outcome, running_.reason});
  running_ = {};
  phases_.announce(Phase::ready, turn);
}

void Flow::advance(Turn& turn) {
  switch (phases_.current()) {
    case Phase::boot:
      if (world_.start_level()) levels_.enter(world_.start_level(), turn);
      return finish(turn);
    case Phase::ready:
      for (; !running_.request && !queue_.empty(); queue_.pop_front()) start(queue_.front(), turn);
      return;
    case Phase::transition_pre:
      phases_.announce(Phase::transition_main, turn);
      outgoing_ = levels_.current();
      levels_.enter(running_.level, turn);
      return tracker_.carry_everyone(levels_.entrance(), turn);
    case Phase::transition_main: return begin_post(turn);
    case Phase::restart_notice: return phases_.announce(Phase::restart_pre, turn, running_.tags);
    case Phase::restart_pre:
      phases_.announce(Phase::restart_main, turn, running_.tags);
      return reset_scenes(turn);
    case Phase::restart_main: return phases_.announce(Phase::restart_post, turn, running_.tags);
    case Phase::restart_post:
      phases_.announce(Phase::restart_done, turn, running_.tags);
      return phases_.clean_up(turn);
    case Phase::transition_post:
    case Phase::restart_done: return finish(turn);
  }
}

// At most one phase begins in a tick, so that each is heard before it ends.
void Flow::update(Turn& turn) {
  if (phases_.current() == Phase::ready && asked_.empty() && queue_.empty() && !holds_start_) return;
  const Epoch epoch = phases_.epoch();
  const auto is_same_phase = [&] { return phases_.epoch() == epoch; };
  if (!epoch) boot(turn);
  if (holds_start_ && (tracker_.has_anyone_joined() || levels_.current())) {
    streamer_.need(world_.start, {Holder::Kind::start}, Want::none, false, turn);
    holds_start_ = false;
  }
  levels_.update(turn);
  take_requests(turn);
  if (is_same_phase() && std::exchange(interrupting_, false)) {
    call_off(Outcome::interrupted, "a later request took its place", WaitEnd::interrupted, turn);
  }
  if (is_same_phase()) watch_streaming(turn);
  if (is_same_phase()) watch_timeout(turn);
  if (is_same_phase() && !phases_.awaits_participants() && !phases_.awaits_streaming()) advance(turn);
}

}  // namespace levelsim::core
