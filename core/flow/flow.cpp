#include "flow/flow.h"

#include <utility>

namespace levelsim::core {

using Overlap = FlowSettings::Overlap;

Flow::Flow(const Atlas& atlas, Stages& stages, Phases& phases, Levels& levels, Streamer& streamer,
           Tracker& tracker, Persistence& persistence)
    : atlas_(atlas),
      world_(atlas.world()),
      stages_(stages),
      phases_(phases),
      levels_(levels),
      streamer_(streamer),
      tracker_(tracker),
      persistence_(persistence) {}

void Flow::boot(Turn& turn) {
  stages_.begin_boot(turn);
  holds_start_ = !world_.start_level();
  holds_start_ ? stages_.start_in(world_.start, turn) : stages_.start_in(world_.start_level(), {}, turn);
  stages_.hold_world(turn);
}

bool Flow::start(const Job& job, Turn& turn) {
  if (job.level && job.level == levels_.current()) {
    turn.command(cmd::Answer{job.request, Outcome::refused, "it is the current level already"});
    return false;
  }
  if (running_.request) overtaken_.push_back(running_.request);
  running_ = job;
  turn.command(cmd::Answer{job.request, Outcome::started, {}});
  job.level ? stages_.begin_transition(job.level, job.tags, turn)
            : stages_.begin(Phase::restart_notice, job.tags, turn);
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

void Flow::call_off(Outcome outcome, std::string_view reason, Turn& turn) {
  phases_.dismiss_everyone(WaitEnd::interrupted, turn);
  if (phases_.current() == Phase::restart_done) return;
  if (running_.outcome == Outcome::done) {
    running_.outcome = outcome;
    running_.reason = reason;
  }
  if (!running_.level) {
    stages_.begin(Phase::restart_done, running_.tags, turn);
  } else if (phases_.current() != Phase::transition_post) {
    stages_.begin(Phase::transition_post, {}, turn);
  }
}

// A level starts over and its players with it. In the open world they stay, so that nothing has to be read.
void Flow::reset_scenes(Turn& turn) {
  if (const LevelId level = levels_.current()) {
    const std::span<const SceneId> scenes = atlas_.scenes_in(world_.levels[level].space);
    unreset_.assign(scenes.begin(), scenes.end());
    persistence_.reset_some(unreset_, turn);
    tracker_.carry_everyone(levels_.entrance(), turn);
    return;
  }
  unreset_.clear();
  for (const SceneId scene : world_.scenes.ids()) {
    if (persistence_.is_open(scene)) unreset_.push_back(scene);
  }
  persistence_.reset_some(unreset_, turn);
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
    case Phase::transition_pre: return stages_.begin(Phase::transition_main, {}, turn);
    case Phase::transition_main: return stages_.begin(Phase::transition_post, {}, turn);
    case Phase::restart_notice: return stages_.begin(Phase::restart_pre, running_.tags, turn);
    case Phase::restart_pre:
      stages_.begin(Phase::restart_main, running_.tags, turn);
      return reset_scenes(turn);
    case Phase::restart_main: return stages_.begin(Phase::restart_post, running_.tags, turn);
    case Phase::restart_post: return stages_.begin(Phase::restart_done, running_.tags, turn);
    case Phase::transition_post:
    case Phase::restart_done: return finish(turn);
  }
}

// At most one phase begins in a tick, so that each is heard before it ends.
void Flow::take_turn(Turn& turn) {
  const Epoch epoch = phases_.epoch();
  const auto is_same_phase = [&] { return phases_.epoch() == epoch; };
  if (!epoch) boot(turn);
  if (holds_start_ && (tracker_.has_anyone_joined() || has_remote_player_ || levels_.current())) {
    streamer_.need(world_.start, {Holder::Kind::start}, Want::none, false, turn);
    holds_start_ = false;
  }
  const bool awaited_peers = phases_.awaits_peers();
  levels_.update(awaited_peers, turn);
  take_requests(turn);
  if (is_same_phase() && std::exchange(interrupting_, false))
    call_off(Outcome::interrupted, "a later request took its place", turn);
  if (const Trouble remote = std::exchange(remote_trouble_, Trouble::none);
      is_same_phase() && remote != Trouble::none) {
    call_off(Outcome::failed,
             remote == Trouble::load_failed ? "a client failed to load the level" : "a client timed out",
             turn);
  }
  if (phases_.current() == Phase::restart_main) persistence_.reset_some(unreset_, turn);
  stages_.set_resetting(!unreset_.empty());
  if (const Trouble own = is_same_phase() ? stages_.watch(turn) : Trouble::none; own != Trouble::none) {
    call_off(Outcome::failed,
             own == Trouble::load_failed ? "a scene of the level failed to load" : "it timed out", turn);
  }
  if (is_same_phase() && stages_.is_done()) advance(turn);
  // A level that was waiting for peers to let go of it need not any more.
  if (awaited_peers && !phases_.awaits_peers()) turn.wake_next_frame();
}

}  // namespace levelsim::core
