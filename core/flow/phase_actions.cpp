#include "flow/phase_actions.h"

namespace levelsim::core {

std::vector<SceneNeed> permanent_needs(const Atlas& atlas) {
  const World& world = atlas.world();
  std::vector<SceneNeed> needs;
  if (world.streaming.load_everything) {
    for (const SceneId id : world.scenes.ids())
      needs.push_back({id, world.scenes[id].persistent ? Want::active : Want::loaded});
  } else {
    for (const SceneId id : atlas.summary().persistent) needs.push_back({id, Want::active});
  }
  return needs;
}

void PhaseActions::begin_boot(TickContext& context) {
  phases_.announce(Phase::boot, context);
  phases_.open_streaming_wait(context);
  incoming_ = {};
}

void PhaseActions::start_in(LevelId level, std::optional<Point> offset, TickContext& context) {
  incoming_ = level;
  levels_.bring(level, context, offset);
}

void PhaseActions::start_in(SceneId scene, TickContext& context) {
  streaming_.need(scene, {Holder::Kind::start}, Want::active, false, context);
  awaited_at_boot_.push_back(scene);
}

void PhaseActions::hold_world(TickContext& context) {
  for (const SceneNeed& need : permanent_needs(atlas_)) {
    streaming_.need(need.scene, {Holder::Kind::world}, need.want, false, context);
    awaited_at_boot_.push_back(need.scene);
  }
}

void PhaseActions::begin_transition(LevelId level, Tags tags, TickContext& context) {
  phases_.announce(Phase::transition_pre, context, tags);
  phases_.open_streaming_wait(context);
  load_again(context);
  incoming_ = outgoing_ = level;
  if (level != levels_.current()) return levels_.bring(level, context);
  outgoing_ = {};
  reload_ = Reload::unloading;
  tracker_.carry_everyone(levels_.entrance(), context);
  tracker_.suspend(context);
  levels_.dismiss(level, context);
  levels_.update(phases_.awaits_peers(), context);
}

void PhaseActions::load_again(TickContext& context) {
  if (reload_ != Reload::unloading) return;
  reload_ = Reload::loading;
  levels_.bring(levels_.current(), context, levels_.current_offset());
}

// There is no other level to stay in, so a failed read is tried until it works.
void PhaseActions::follow_reload(TickContext& context) {
  if (reload_ != Reload::loading) return;
  const LevelId level = levels_.current();
  if (levels_.has_failed(level)) levels_.retry(level, context);
  if (!levels_.is_complete(level)) return;
  reload_ = Reload::none;
  levels_.enter(level, context);
  tracker_.carry_everyone(levels_.entrance(), context);
  tracker_.resume();
}

void PhaseActions::begin(Phase phase, Tags tags, TickContext& context) {
  phases_.announce(phase, context, tags);
  load_again(context);
  if (phase == Phase::transition_main && is_reloading()) {
    phases_.open_streaming_wait(context);
  } else if (phase == Phase::transition_main) {
    outgoing_ = levels_.current();
    levels_.enter(incoming_, context);
    tracker_.carry_everyone(levels_.entrance(), context);
  } else if (phase == Phase::transition_post) {
    phases_.open_streaming_wait(context);
    has_swept_ = false;
    levels_.dismiss(outgoing_, context);
    levels_.update(phases_.awaits_peers(), context);
  } else if (phase == Phase::restart_done) {
    phases_.clean_up(context);
  }
}

void PhaseActions::leave_levels(TickContext& context) {
  incoming_ = outgoing_ = {};
  reload_ = Reload::none;
  tracker_.resume();
  levels_.dismiss_all(context);
}

// A loading screen stays up until all that the players have left behind is freed.
bool PhaseActions::is_old_level_gone(TickContext& context) {
  if (levels_.is_any_leaving()) return false;
  if (!world_.flow.loading_screen || has_swept_) return true;
  if (!world_.start_level() && levels_.current() &&
      !levels_.clear_open_world(phases_.awaits_peers(), context))
    return false;
  has_swept_ = true;
  streaming_.sweep_now();
  context.wake_next_frame();
  return false;
}

bool PhaseActions::is_streaming_done(TickContext& context) {
  if (reload_ == Reload::unloading) return !levels_.is_any_leaving();
  if (reload_ == Reload::loading && has_wait_list(phases_.current())) return false;
  switch (phases_.current()) {
    case Phase::boot: {
      const auto is_there = [&](SceneId scene) {
        return streaming_.want(scene) == Want::active ? streaming_.is_active(scene)
                                                      : streaming_.is_loaded(scene);
      };
      while (!awaited_at_boot_.empty() && is_there(awaited_at_boot_.back())) awaited_at_boot_.pop_back();
      return awaited_at_boot_.empty() && !levels_.is_any_leaving() &&
             (!incoming_ || levels_.is_complete(incoming_));
    }
    case Phase::transition_pre: return levels_.is_complete(incoming_);
    case Phase::transition_post:
      return !tracker_.is_anyone_being_carried() && is_old_level_gone(context) &&
             phases_.has_lasted(world_.flow.post_pause, context);
    case Phase::transition_main: return !tracker_.is_anyone_being_carried();
    case Phase::restart_main: return !resetting_ && !tracker_.is_anyone_being_carried();
    default: return true;
  }
}

Trouble PhaseActions::watch(TickContext& context) {
  if (phases_.current() == Phase::transition_pre && levels_.has_failed(incoming_)) {
    phases_.close_streaming_wait(WaitEnd::reported, context);
    phases_.dismiss_everyone(WaitEnd::interrupted, context);
    return Trouble::load_failed;
  }
  if (is_streaming_done(context)) {
    phases_.close_streaming_wait(WaitEnd::reported, context);
  } else {
    phases_.open_streaming_wait(context);
  }
  return watch_timeout(context);
}

// Streaming can be given up on only while there is an old level to stay in. A client gets twice the time, so
// that its own guard acts first and names the culprit.
Trouble PhaseActions::watch_timeout(TickContext& context) {
  const bool level_is_late =
      phases_.awaits_streaming() && phases_.current() == Phase::transition_pre && !is_reloading();
  if (!world_.flow.timeout || (!phases_.awaits_participants() && !level_is_late)) return Trouble::none;
  const bool is_own = level_is_late || phases_.awaits_own_participants();
  if (!phases_.has_lasted(*world_.flow.timeout * (is_own ? 1 : 2), context)) return Trouble::none;
  if (level_is_late) phases_.close_streaming_wait(WaitEnd::timeout, context);
  phases_.dismiss_own_participants(WaitEnd::timeout, context);
  const bool aborts = phases_.current() != Phase::boot &&
                      (level_is_late || world_.flow.on_timeout == FlowSettings::OnTimeout::abort);
  if (aborts || !is_own) phases_.dismiss_everyone(is_own ? WaitEnd::interrupted : WaitEnd::timeout, context);
  if (phases_.awaits_peers()) context.wake_next_frame();  // the peers' time is still running
  return aborts ? Trouble::timed_out : Trouble::none;
}

}  // namespace levelsim::core
