#include "streaming/streamer.h"

#include <utility>

namespace levelsim::core {

using State = SceneState;

Streamer::Streamer(const World& world, Listener& listener)
    : world_(world),
      listener_(listener),
      needs_(world.scenes.size()),
      residency_(world),
      memory_(world),
      sweeper_(world.streaming.sweep, memory_),
      slots_(world.scenes.size()),
      changed_(world.scenes.size()),
      to_read_(world.scenes.size()),
      working_(world.scenes.size()) {}

bool Streamer::is_loaded(SceneId scene) const {
  return is_in_memory(state(scene)) && !slots_[scene].copy.unload_requested;
}

bool Streamer::has_work_left(SceneId scene) const {
  return (state(scene) == State::activating || state(scene) == State::deactivating) &&
         !slots_[scene].copy.only_awaits_unload();
}

void Streamer::hear(const Input& input, TickContext& context) {
  if (const auto* needs = std::get_if<in::ScriptNeeds>(&input))
    need(needs->scene, {Holder::Kind::script, needs->script}, needs->want, needs->blocking, context);
  if (const auto* ended = std::get_if<in::ReadEnded>(&input)) on(*ended, context);
  if (const auto* done = std::get_if<in::WorkDone>(&input)) on(*done, context);
  if (const auto* unloaded = std::get_if<in::SceneUnloaded>(&input)) on(*unloaded);
}

void Streamer::need(SceneId scene, Holder holder, Want want, bool blocking, TickContext& context) {
  const Want before = needs_.set(scene, holder, want, blocking);
  if (want != before) {
    context.command(cmd::Need{scene, holder, want});
    listener_.need_changed(scene);
  }
  Slot& slot = slots_[scene];
  // A new need of a failed scene resets its retry count.
  if (slot.state == State::failed && want > before) {
    slot.state = State::unloaded;
    slot.failures = 0;
  }
  changed_.add(scene);
}

void Streamer::drop(SceneId scene, TickContext& context) {
  if (needs_.want(scene) != Want::none || residency_.of(scene) == Want::none) return;
  residency_.drop(scene, context.tick.game_now);
  leaving_.push_back(scene);
  changed_.add(scene);
}

void Streamer::open(SceneId scene, TickContext& context) {
  if (!std::exchange(slots_[scene].copy.opened, true)) listener_.scene_opens(scene, context);
}

void Streamer::close(SceneId scene, bool was_loaded) {
  Slot& slot = slots_[scene];
  memory_.release(scene, was_loaded);
  if (slot.copy.opened) listener_.scene_closed(scene);
  slot.state = State::unloaded;
  slot.copy = {};
}

void Streamer::on(const in::ReadEnded& ended, TickContext& context) {
  Slot& slot = slots_[ended.scene];
  if (slot.state != State::loading) return;
  --reading_;
  changed_.add(ended.scene);
  if (ended.ok) {
    memory_.arrive(ended.scene);
    slot.state = State::loaded;
    slot.failures = 0;
    return;
  }
  close(ended.scene, false);
  if (++slot.failures > world_.streaming.retries) {
    slot.state = State::failed;
    context.command(cmd::GiveUp{ended.scene});
  }
}

void Streamer::on(const in::WorkDone& done, TickContext& context) {
  Slot& slot = slots_[done.scene];
  if (slot.copy.only_awaits_unload()) return;  // the host is doing the whole teardown itself
  // A host may have done work that was not ordered. The scene then needs its state, and a new decision.
  open(done.scene, context);
  if (!working_.contains(done.scene)) changed_.add(done.scene);
  slot.copy.work_began = true;
  if (done.step == Step::tear_down) {
    slot.state = State::deactivating;
    slot.copy.on = slot.copy.on - done.counts;
    if (!slot.copy.on.empty() || slot.copy.unload_requested) return;
    slot.state = State::loaded;
    slot.copy.work_began = false;
  } else {
    if (done.step == Step::activate) slot.copy.on = slot.copy.on + done.counts;
    slot.state = State::activating;
    if (done.step == Step::disable || slot.copy.on != world_.scenes[done.scene].counts) return;
    slot.state = State::active;
  }
  changed_.add(done.scene);
}

void Streamer::on(const in::SceneUnloaded& unloaded) {
  if (!slots_[unloaded.scene].copy.unload_requested) return;
  close(unloaded.scene, true);
  sweeper_.scene_unloaded();
  changed_.add(unloaded.scene);
}

void Streamer::set_working(SceneId scene, State state) {
  slots_[scene].state = state;
  working_.add(scene);
}

// The frame stalls until the read ends, and the scene is added in the same frame with no limit.
void Streamer::await(SceneId scene, TickContext& context) {
  context.command(cmd::AwaitRead{scene});
  Slicer slicer(world_, context);
  if (residency_.of(scene) == Want::active) activate(scene, slicer, context);
}

// Where a state changes with no input to follow, a tick is asked for: the systems that wait for the scene
// have had their update already.
void Streamer::decide(SceneId scene, TickContext& context) {
  Slot& slot = slots_[scene];
  const bool wanted = residency_.of(scene) != Want::none;
  if (is_loaded(scene)) {
    decide_in_memory(scene, context);
  } else if (slot.state == State::unloaded) {
    if (wanted) to_read_.add(scene);
    if (!wanted) slot.failures = 0;
  } else if (slot.state == State::loading && !wanted && world_.engine.cancels_loads) {
    context.command(cmd::CancelRead{scene});
    --reading_;
    close(scene, false);
    context.wake_next_frame();
  } else if (slot.state == State::loading && wanted && is_blocking(scene)) {
    await(scene, context);
  }
}

void Streamer::decide_in_memory(SceneId scene, TickContext& context) {
  Slot& slot = slots_[scene];
  const Want target = residency_.of(scene);
  if (slot.state == State::active && target == Want::active) return;
  if (slot.state == State::activating && !slot.copy.work_began) slot.state = State::loaded;
  const bool half_way = slot.state == State::activating || slot.state == State::deactivating;
  if (half_way && world_.engine.one_at_a_time) return set_working(scene, slot.state);

  if (target == Want::none) {
    slot.copy.unload_requested = true;
    const bool sliced = !Slicer(world_, context).tears_down_at_once(scene);
    context.command(cmd::Unload{scene, sliced});
    if (!sliced) slot.copy.on = {};
    set_working(scene, State::deactivating);
  } else if (target == Want::active) {
    // A teardown that has not begun is simply called off.
    if (slot.state == State::deactivating && slot.copy.work_began &&
        slot.copy.on == world_.scenes[scene].counts) {
      slot.state = State::active;
      context.wake_next_frame();
    }
    if (slot.state != State::active) set_working(scene, State::activating);
  } else if (slot.state != State::loaded) {
    set_working(scene, State::deactivating);
  }
}

void Streamer::sort_by_urgency(std::span<SceneId> scenes) {
  if (scenes.size() < 2) return;
  ranked_.clear();
  for (const SceneId scene : scenes) {
    const Slot& slot = slots_[scene];
    // A scene that is needed again on its way out cannot be read until it has gone, so its teardown is
    // urgent.
    const bool is_in_its_own_way =
        world_.guards.urgent_first && !world_.engine.one_at_a_time && needs_.want(scene) == Want::active;
    Ranked entry{slot.state == State::deactivating && !is_in_its_own_way ? 3 : 1, 0, ranked_.size(), scene};
    if (world_.engine.one_at_a_time && slot.state == State::activating && slot.copy.work_began) {
      entry.rank = 0;
    } else if (world_.guards.urgent_first && entry.rank == 1) {
      entry.rank = needs_.want(scene) == Want::active ? 1 : 2;
      entry.distance = listener_.distance_to(scene);
    }
    ranked_.push_back(entry);
  }
  std::sort(ranked_.begin(), ranked_.end());
  std::ranges::transform(ranked_, scenes.begin(), &Ranked::scene);
}

// When nothing more can be freed the read goes ahead, and the game runs out of memory for all to see.
bool Streamer::waits_for_room(SceneId scene, TickContext& context) {
  const std::optional<Bytes>& ceiling = context.tick.ceiling;
  if (!world_.guards.make_room || !ceiling || memory_.used() + memory_.cost_of(scene) <= *ceiling)
    return false;
  if (!leaving_.empty()) return true;
  if (!sweeper_.offer_room()) {
    if (residency_.lingering().empty()) return false;
    drop(residency_.lingering().front(), context);
  }
  context.wake_next_frame();
  return true;
}

void Streamer::issue_reads(TickContext& context) {
  sort_by_urgency(to_read_.reorderable());
  bool short_of_room = false;
  to_read_.erase_if([&](SceneId scene) {
    Slot& slot = slots_[scene];
    const Want target = residency_.of(scene);
    if (target != Want::none) {
      short_of_room = short_of_room || waits_for_room(scene, context);
      if (short_of_room) return false;
      slot.state = State::loading;
      ++reading_;
      memory_.claim(scene);
      context.command(cmd::Read{scene, !world_.guards.never_hold && target != Want::active});
      if (is_blocking(scene)) await(scene, context);
    }
    return true;
  });
}

void Streamer::activate(SceneId scene, Slicer& slicer, TickContext& context) {
  const Slot& slot = slots_[scene];
  if (!slicer.can_activate(scene, is_blocking(scene))) return;
  open(scene, context);
  slicer.activate(scene, slot.copy.on, !slot.copy.work_began, is_blocking(scene));
}

void Streamer::issue_work(TickContext& context) {
  working_.erase_if([this](SceneId scene) { return !has_work_left(scene); });
  sort_by_urgency(working_.reorderable());
  Slicer slicer(world_, context);
  for (const SceneId scene : working_) {
    if (state(scene) == State::activating) {
      activate(scene, slicer, context);
    } else {
      slicer.tear_down(scene, slots_[scene].copy.on);
    }
  }
}

void Streamer::sweep(TickContext& context) {
  const Bytes used = memory_.used();
  sweeper_.update(context, reading_ > 0 || !leaving_.empty() || !working_.empty());
  if (memory_.used() < used && !to_read_.empty()) context.wake_next_frame();  // a read may have room now
}

void Streamer::update(TickContext& context) {
  for (const SceneId scene : changed_) residency_.follow(scene, needs_.want(scene), context.tick.game_now);
  while (const SceneId scene = residency_.next_expired(context)) drop(scene, context);
  decided_.assign(changed_.begin(), changed_.end());
  changed_.clear();
  for (const SceneId scene : decided_) decide(scene, context);
  std::erase_if(leaving_, [&](SceneId scene) {
    return is_gone(scene) || (residency_.of(scene) != Want::none && !slots_[scene].copy.unload_requested);
  });
  issue_reads(context);
  issue_work(context);
  sweep(context);
  if (!working_.empty()) context.wake_next_frame();
}

Violation Streamer::validate_scene(SceneId scene) const {
  const Copy& copy = slots_[scene].copy;
  const State now = state(scene);
  const Want target = residency_.of(scene);
  if ((copy.on - world_.scenes[scene].counts).largest() > 0) return "more is switched on than a scene has";
  if (!is_in_memory(now) && !copy.on.empty()) return "a scene that is not in memory is partly switched on";
  if (now == State::active && copy.on != world_.scenes[scene].counts) return "an active scene is not all on";
  if (copy.unload_requested && now != State::deactivating) return "an unload was called off";
  if (has_work_left(scene) != working_.contains(scene)) return "the work list disagrees with a scene's state";
  if (to_read_.contains(scene) && now != State::unloaded) return "a scene is queued for a second read";
  if (needs_.want(scene) != Want::none && target == Want::none) return "a need is ignored";
  if (now == State::unloaded && target != Want::none && !to_read_.contains(scene))
    return "a wanted scene is not queued for a read";
  if (now == State::loading && reading_ <= 0) return "a read is not counted";
  return {};
}

Violation Streamer::validate() const {
  Violation first;
  const auto check = [&](const auto& scenes) {
    for (const SceneId scene : scenes) first = first.empty() ? validate_scene(scene) : first;
  };
  check(decided_);
  check(to_read_);
  check(working_);
  check(leaving_);
  return first;
}

}  // namespace levelsim::core
