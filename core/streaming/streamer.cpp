#include "streaming/streamer.h"

#include <cassert>

#include "levelsim/hot.h"
#include "levelsim/short_lists.h"

namespace levelsim::core {

using State = SceneState;

Streamer::Streamer(const World& world, Client& client)
    : world_(world),
      client_(client),
      needs_(world.scenes.size()),
      targets_(world),
      memory_(world),
      sweeper_(world.streaming.sweep, memory_),
      slots_(world.scenes.size()) {}

bool Streamer::is_loaded(SceneId scene) const {
  return state(scene) >= State::loaded && state(scene) <= State::deactivating && !slots_[scene].doomed;
}

void Streamer::mark_changed(SceneId scene) {
  if (!slots_[scene].changed) changed_.push_back(scene);
  slots_[scene].changed = true;
}

void Streamer::need(SceneId scene, Holder holder, Want want, bool blocking, Turn& turn) {
  const Want before = needs_.set(scene, holder, want, blocking);
  if (want != before) turn.command(cmd::Need{scene, holder, want});
  Slot& slot = slots_[scene];
  // A new reason to load a scene earns it new tries.
  if (slot.state == State::failed && want > before) {
    slot.state = State::unloaded;
    slot.failures = 0;
  }
  mark_changed(scene);
}

void Streamer::drop(SceneId scene, Turn& turn) {
  if (needs_.want(scene) != Want::none || targets_.of(scene) == Want::none) return;
  targets_.drop(scene, turn.tick.game_now);
  leaving_.push_back(scene);
  mark_changed(scene);
}

void Streamer::close(SceneId scene, bool was_loaded) {
  Slot& slot = slots_[scene];
  memory_.release(scene, was_loaded);
  if (slot.opened) client_.scene_closed(scene);
  slot.state = State::unloaded;
  slot.on = {};
  slot.opened = slot.touched = slot.whole = slot.doomed = false;
}

LEVELSIM_HOT void Streamer::on(const in::ReadEnded& ended, Turn& turn) {
  Slot& slot = slots_[ended.scene];
  if (slot.state != State::loading) return;
  --reading_;
  mark_changed(ended.scene);
  if (ended.ok) {
    memory_.arrive(ended.scene);
    slot.state = State::loaded;
    slot.failures = 0;
    return;
  }
  close(ended.scene, false);
  if (++slot.failures > world_.streaming.retries) {
    slot.state = State::failed;
    turn.command(cmd::GiveUp{ended.scene});
  }
}

LEVELSIM_HOT void Streamer::on(const in::WorkDone& done) {
  Slot& slot = slots_[done.scene];
  if (slot.doomed && slot.on.empty()) return;  // the host is doing the whole teardown itself
  slot.touched = true;
  slot.whole = false;
  if (done.step == Step::tear_down) {
    slot.on = slot.on - done.counts;
    if (!slot.on.empty() || slot.doomed) return;
    slot.state = State::loaded;
    slot.touched = false;
  } else {
    if (done.step == Step::activate) slot.on = slot.on + done.counts;
    slot.state = State::activating;
    if (done.step == Step::disable || slot.on != world_.scenes[done.scene].counts) return;
    slot.state = State::active;
    slot.whole = true;
  }
  mark_changed(done.scene);
}

LEVELSIM_HOT void Streamer::on(const in::SceneUnloaded& unloaded) {
  if (!slots_[unloaded.scene].doomed) return;
  close(unloaded.scene, true);
  sweeper_.scene_unloaded();
  mark_changed(unloaded.scene);
}

void Streamer::set_working(SceneId scene, State state) {
  slots_[scene].state = state;
  if (!slots_[scene].working) working_.push_back(scene);
  slots_[scene].working = true;
}

// The frame stalls until the read ends, and the scene is added in the same frame with no limit.
LEVELSIM_RARE void Streamer::await(SceneId scene, Turn& turn) {
  turn.command(cmd::AwaitRead{scene});
  Slicer slicer(world_, turn);
  if (targets_.of(scene) == Want::active) activate(scene, slicer, turn);
}

// Where a state changes with no input to follow, a tick is asked for: the parts that wait on it have had
// their turn.
void Streamer::decide(SceneId scene, Turn& turn) {
  Slot& slot = slots_[scene];
  const bool wanted = targets_.of(scene) != Want::none;
  if (is_loaded(scene)) {
    decide_in_memory(scene, turn);
  } else if (slot.state == State::unloaded) {
    if (wanted && !slot.queued) to_read_.push_back(scene);
    slot.queued = slot.queued || wanted;
    if (!wanted) slot.failures = 0;
  } else if (slot.state == State::loading && !wanted && world_.engine.cancels_loads) {
    turn.command(cmd::CancelRead{scene});
    --reading_;
    close(scene, false);
    turn.wake_next_frame();
  } else if (slot.state == State::loading && wanted && is_blocking(scene)) {
    await(scene, turn);
  }
}

void Streamer::decide_in_memory(SceneId scene, Turn& turn) {
  Slot& slot = slots_[scene];
  const Want target = targets_.of(scene);
  if (slot.state == State::active && target == Want::active) return;
  if (slot.state == State::activating && !slot.touched) slot.state = State::loaded;
  const bool half_way = slot.state == State::activating || slot.state == State::deactivating;
  if (half_way && world_.engine.one_at_a_time) return set_working(scene, slot.state);

  if (target == Want::none) {
    slot.doomed = true;
    const bool sliced = !Slicer(world_, turn).tears_down_at_once(scene);
    turn.command(cmd::Unload{scene, sliced});
    if (!sliced) slot.on = {};
    set_working(scene, State::deactivating);
  } else if (target == Want::active) {
    // A teardown that has not begun is simply called off.
    if (slot.state == State::deactivating && slot.whole) {
      slot.state = State::active;
      turn.wake_next_frame();
    }
    if (slot.state != State::active) set_working(scene, State::activating);
  } else if (slot.state != State::loaded) {
    set_working(scene, State::deactivating);
  }
}

LEVELSIM_RARE void Streamer::sort_by_urgency(std::vector<SceneId>& scenes) {
  ranked_.clear();
  for (const SceneId scene : scenes) {
    const Slot& slot = slots_[scene];
    // A scene that is needed again on its way out cannot be read until it has gone, so its teardown is
    // urgent.
    const bool is_in_its_own_way =
        world_.guards.urgent_first && !world_.engine.one_at_a_time && needs_.want(scene) == Want::active;
    Ranked entry{slot.state == State::deactivating && !is_in_its_own_way ? 3 : 1, 0, ranked_.size(), scene};
    if (world_.engine.one_at_a_time && slot.state == State::activating && slot.touched) {
      entry.rank = 0;
    } else if (world_.guards.urgent_first && entry.rank == 1) {
      entry.rank = needs_.want(scene) == Want::active ? 1 : 2;
      entry.distance = client_.distance_to(scene);
    }
    ranked_.push_back(entry);
  }
  std::sort(ranked_.begin(), ranked_.end());
  std::ranges::transform(ranked_, scenes.begin(), &Ranked::scene);
}

// When nothing more can be freed the read goes ahead, and the game runs out of memory for all to see.
bool Streamer::waits_for_room(SceneId scene, Turn& turn) {
  const std::optional<Bytes>& ceiling = turn.tick.ceiling;
  if (!world_.guards.make_room || !ceiling || memory_.used() + memory_.cost_of(scene) <= *ceiling)
    return false;
  if (!leaving_.empty()) return true;
  if (!sweeper_.offer_room()) {
    if (targets_.lingering().empty()) return false;
    drop(targets_.lingering().front(), turn);
  }
  turn.wake_next_frame();
  return true;
}

void Streamer::issue_reads(Turn& turn) {
  if (to_read_.size() > 1) sort_by_urgency(to_read_);
  bool short_of_room = false;
  drop_if(to_read_, [&](SceneId scene) {
    Slot& slot = slots_[scene];
    const Want target = targets_.of(scene);
    if (target != Want::none) {
      short_of_room = short_of_room || waits_for_room(scene, turn);
      if (short_of_room) return false;
      assert(slot.state == State::unloaded);
      slot.state = State::loading;
      ++reading_;
      memory_.claim(scene);
      turn.command(cmd::Read{scene, !world_.guards.never_hold && target != Want::active});
      if (is_blocking(scene)) await(scene, turn);
    }
    slot.queued = false;
    return true;
  });
}

void Streamer::activate(SceneId scene, Slicer& slicer, Turn& turn) {
  Slot& slot = slots_[scene];
  if (!slicer.can_activate(scene, is_blocking(scene))) return;
  if (!slot.opened) client_.scene_opens(scene, turn);
  slot.opened = true;
  slicer.activate(scene, slot.on, !slot.touched, is_blocking(scene));
}

void Streamer::issue_work(Turn& turn) {
  drop_if(working_, [&](SceneId scene) {
    Slot& slot = slots_[scene];
    const bool only_awaits_host = slot.doomed && slot.on.empty();
    slot.working =
        (slot.state == State::activating || slot.state == State::deactivating) && !only_awaits_host;
    return !slot.working;
  });
  if (working_.empty()) return;
  if (working_.size() > 1) sort_by_urgency(working_);
  Slicer slicer(world_, turn);
  for (const SceneId scene : working_) {
    if (state(scene) == State::activating) {
      activate(scene, slicer, turn);
    } else {
      slicer.tear_down(scene, slots_[scene].on);
    }
  }
  if (working_.size() > 1 || !to_read_.empty() || slicer.repeats() == 0) return;
  repetition_.work = *std::get_if<cmd::Work>(&turn.commands.back());
  repetition_.frames = slicer.repeats();
}

void Streamer::sweep(Turn& turn) {
  const Bytes used = memory_.used();
  sweeper_.update(turn, reading_ > 0 || !leaving_.empty() || !working_.empty());
  if (memory_.used() < used && !to_read_.empty()) turn.wake_next_frame();  // a read may have room now
}

void Streamer::forget_departed() {
  drop_if(leaving_, [&](SceneId scene) {
    return is_gone(scene) || (targets_.of(scene) != Want::none && !slots_[scene].doomed);
  });
}

LEVELSIM_HOT void Streamer::update(Turn& turn) {
  for (const SceneId scene : changed_) targets_.follow(scene, needs_.want(scene), turn.tick.game_now);
  while (const SceneId scene = targets_.next_expired(turn)) drop(scene, turn);
  for (const SceneId scene : changed_) {
    slots_[scene].changed = false;
    decide(scene, turn);
  }
  changed_.clear();
  forget_departed();
  if (!to_read_.empty()) issue_reads(turn);
  repetition_.frames = 0;
  if (!working_.empty()) issue_work(turn);
  if (sweeper_.ever_sweeps()) sweep(turn);
  wake_without_work_ = turn.wake();
  repetition_.until = wake_without_work_.at;
  if (!working_.empty()) turn.wake_next_frame();
}

// Whether each scene that the news names is then active, or gone, as its target says, and no other is under
// way.
bool Streamer::ends_all_work(std::span<const Input> news) const {
  std::size_t activated = 0;
  for (const Input& input : news) {
    if (const auto* done = std::get_if<in::WorkDone>(&input)) {
      const Slot& slot = slots_[done->scene];
      if (slot.doomed && slot.on.empty()) continue;
      if (done->step != Step::activate || !slot.working || targets_.of(done->scene) != Want::active ||
          slot.on + done->counts != world_.scenes[done->scene].counts) {
        return false;
      }
      ++activated;
    } else {
      const auto* gone = std::get_if<in::SceneUnloaded>(&input);
      if (gone == nullptr || targets_.of(gone->scene) != Want::none) return false;
    }
  }
  return activated == working_.size();
}

LEVELSIM_HOT std::optional<Wake> Streamer::absorb(Time now, std::span<const Input> news) {
  if (wake_without_work_.at <= now || !to_read_.empty() || sweeper_.ever_sweeps() || !ends_all_work(news))
    return std::nullopt;
  for (const Input& input : news) {
    if (const auto* done = std::get_if<in::WorkDone>(&input)) on(*done);
    if (const auto* gone = std::get_if<in::SceneUnloaded>(&input)) on(*gone);
  }
  for (const SceneId scene : changed_) slots_[scene].changed = slots_[scene].working = false;
  changed_.clear();
  working_.clear();
  forget_departed();
  repetition_.frames = 0;
  return wake_without_work_;
}

}  // namespace levelsim::core
