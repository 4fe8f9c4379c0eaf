#include "flow/stages.h"

namespace levelsim::core {

void Stages::begin_boot(Turn& turn) {
  phases_.announce(Phase::boot, turn);
  phases_.open_streaming_wait(turn);
  incoming_ = {};
}

void Stages::start_in(LevelId level, std::optional<Point> offset, Turn& turn) {
  incoming_ = level;
  levels_.bring(level, turn, offset);
}

void Stages::start_in(SceneId scene, Turn& turn) {
  streamer_.need(scene, {Holder::Kind::start}, Want::active, false, turn);
  awaited_at_boot_.push_back(scene);
}

void Stages::hold_world(Turn& turn) {
  const auto hold = [&](SceneId id) {
    streamer_.need(id, {Holder::Kind::world}, world_.scenes[id].persistent ? Want::active : Want::loaded,
                   false, turn);
    awaited_at_boot_.push_back(id);
  };
  if (world_.streaming.load_everything) {
    for (const SceneId id : world_.scenes.ids()) hold(id);
  } else {
    std::ranges::for_each(census_.persistent, hold);
  }
}

void Stages::begin_transition(LevelId level, Tags tags, Turn& turn) {
  phases_.announce(Phase::transition_pre, turn, tags);
  phases_.open_streaming_wait(turn);
  incoming_ = outgoing_ = level;
  levels_.bring(level, turn);
}

void Stages::begin(Phase phase, Tags tags, Turn& turn) {
  phases_.announce(phase, turn, tags);
  if (phase == Phase::transition_main) {
    outgoing_ = levels_.current();
    levels_.enter(incoming_, turn);
    tracker_.carry_everyone(levels_.entrance(), turn);
  } else if (phase == Phase::transition_post) {
    phases_.open_streaming_wait(turn);
    levels_.dismiss(outgoing_, turn);
    levels_.update(phases_.awaits_peers(), turn);
  } else if (phase == Phase::restart_done) {
    phases_.clean_up(turn);
  }
}

void Stages::leave_levels(Turn& turn) {
  incoming_ = outgoing_ = {};
  levels_.dismiss_all(turn);
}

bool Stages::is_streaming_done(Turn& turn) {
  switch (phases_.current()) {
    case Phase::boot: {
      const auto is_there = [&](SceneId scene) {
        return streamer_.want(scene) == Want::active ? streamer_.is_active(scene)
                                                     : streamer_.is_loaded(scene);
      };
      while (!awaited_at_boot_.empty() && is_there(awaited_at_boot_.back())) awaited_at_boot_.pop_back();
      return awaited_at_boot_.empty() && !levels_.is_any_leaving() &&
             (!incoming_ || levels_.is_complete(incoming_));
    }
    case Phase::transition_pre: return levels_.is_complete(incoming_);
    case Phase::transition_post:
      return !tracker_.is_anyone_being_carried() && !levels_.is_any_leaving() &&
             phases_.has_lasted(world_.flow.post_pause, turn);
    case Phase::transition_main: return !tracker_.is_anyone_being_carried();
    case Phase::restart_main: return !resetting_ && !tracker_.is_anyone_being_carried();
    default: return true;
  }
}

Trouble Stages::watch(Turn& turn) {
  if (phases_.current() == Phase::transition_pre && levels_.has_failed(incoming_)) {
    phases_.close_streaming_wait(WaitEnd::reported, turn);
    phases_.dismiss_everyone(WaitEnd::interrupted, turn);
    return Trouble::load_failed;
  }
  if (is_streaming_done(turn)) {
    phases_.close_streaming_wait(WaitEnd::reported, turn);
  } else {
    phases_.open_streaming_wait(turn);
  }
  return watch_timeout(turn);
}

// Streaming can be given up on only while there is an old level to stay in. A client gets twice the time, so
// that its own guard acts first and names the culprit.
Trouble Stages::watch_timeout(Turn& turn) {
  const bool level_is_late = phases_.awaits_streaming() && phases_.current() == Phase::transition_pre;
  if (!world_.flow.timeout || (!phases_.awaits_participants() && !level_is_late)) return Trouble::none;
  const bool is_own = level_is_late || phases_.awaits_own_participants();
  if (!phases_.has_lasted(*world_.flow.timeout * (is_own ? 1 : 2), turn)) return Trouble::none;
  if (level_is_late) phases_.close_streaming_wait(WaitEnd::timeout, turn);
  phases_.dismiss_own_participants(WaitEnd::timeout, turn);
  const bool aborts = phases_.current() != Phase::boot &&
                      (level_is_late || world_.flow.on_timeout == FlowSettings::OnTimeout::abort);
  if (aborts || !is_own) phases_.dismiss_everyone(is_own ? WaitEnd::interrupted : WaitEnd::timeout, turn);
  if (phases_.awaits_peers()) turn.wake_next_frame();  // their time is still running
  return aborts ? Trouble::timed_out : Trouble::none;
}

}  // namespace levelsim::core
