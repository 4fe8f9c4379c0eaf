#include "sim/runtime/machine/loader.h"

#include "sim/model/platform.h"

namespace levelsim {

Loader::Loader(Hardware& hardware, Memory& memory, Client& client)
    : hardware_(hardware),
      memory_(memory),
      client_(client),
      disk_(hardware.platform.disk, hardware.choices),
      loads_(hardware.world.scenes.size()),
      carriers_(hardware.world.assets.size()) {
  disk_.advance(hardware.journal.now());
}

Bytes Loader::take_assets(SceneId scene) {
  Bytes size;
  for (const AssetId asset : hardware_.world.scenes[scene].assets) {
    if (carriers_[asset] || memory_.ledger().has_arrived(asset)) continue;
    carriers_[asset] = scene;
    size += hardware_.world.assets[asset].size;
  }
  return size;
}

// What a read that came to nothing was to bring, the next one that needs it brings.
void Loader::drop_assets(SceneId scene) {
  bool missed = false;
  for (const AssetId asset : hardware_.world.scenes[scene].assets) {
    if (carriers_[asset] != scene) continue;
    carriers_[asset] = {};
    missed = missed || !memory_.ledger().has_arrived(asset);
  }
  if (!missed) return;
  for (const SceneId other : loads_.ids()) {
    if (!loads_[other].in_flight) continue;
    const Bytes more = take_assets(other);
    loads_[other].size += more;
    disk_.grow(other, more);
  }
}

void Loader::load(SceneId scene, bool hold, bool fails) {
  const Scene& description = hardware_.world.scenes[scene];
  FaultInjector& faults = hardware_.faults;
  Load load{.in_flight = true, .hold = hold};
  if (memory_.ledger().is_uncollected(scene)) {
    load.instant = true;
  } else {
    load.size = description.size + take_assets(scene);
    load.unfinished = description.counts.objects;
    load.fails = fails;
    if (faults.strikes(Fault::disk_stall, {}, scene)) {
      load.stall = faults.strength(Fault::disk_stall, 50) * 100ms;
    } else {
      load.instant = faults.strikes(Fault::fast_disk, {}, scene);
    }
  }
  loads_[scene] = load;
  memory_.claim(scene);
  if (hardware_.world.engine.single_queue) {
    turns_.push_back({scene, false});
    take_turns();
  } else {
    start(scene);
  }
}

void Loader::start(SceneId scene) {
  Load& load = loads_[scene];
  if (load.instant) {
    finishing_.push_back(scene);
  } else {
    load.on_disk = true;
    disk_.submit(scene, load.size, load.stall);
  }
}

void Loader::take_turns() {
  while (!busy_ && !held_ && !turns_.empty()) {
    const Turn turn = turns_.front();
    if (turn.unloads) {
      turns_.pop_front();
      client_.unload_ended(turn.scene);
    } else {
      busy_ = true;
      start(turn.scene);
    }
  }
}

void Loader::cancel(SceneId scene) {
  if (loads_[scene].on_disk) disk_.cancel(scene);
  loads_[scene] = {};
  std::erase(finishing_, scene);
  drop_assets(scene);
  if (!turns_.empty() && turns_.front().scene == scene) busy_ = false;
  std::erase_if(turns_, [&](const Turn& turn) { return turn.scene == scene; });
  take_turns();
}

void Loader::unload(SceneId scene) {
  if (!hardware_.world.engine.single_queue) {
    client_.unload_ended(scene);
    return;
  }
  turns_.push_back({scene, true});
  let_through(scene);
  take_turns();
}

void Loader::let_through(SceneId scene) {
  if (!held_ || held_ != scene) return;
  held_ = {};
  hardware_.journal.emit(ev::QueueHeld{scene, false});
  take_turns();
}

void Loader::read_ended(SceneId scene) {
  loads_[scene].on_disk = false;
  finishing_.push_back(scene);
}

// Spends of `budget` on the main thread's share, and says whether that is done.
bool Loader::finish(SceneId scene, Duration& budget) {
  Load& load = loads_[scene];
  const Duration each = hardware_.platform.costs.load;
  if (load.fails || each == 0s || load.unfinished == 0) return true;
  if (budget <= 0s) return false;
  const std::int64_t count = std::min(load.unfinished, std::max<std::int64_t>(budget / each, 1));
  hardware_.frames.charge(scene, WorkKind::load, count, count * each);
  budget -= count * each;
  load.unfinished -= count;
  return load.unfinished == 0;
}

void Loader::end(SceneId scene) {
  const Load load = loads_[scene];
  loads_[scene] = {};
  if (!load.fails) memory_.arrive(scene);
  drop_assets(scene);
  client_.load_ended(scene, !load.fails);
  if (!hardware_.world.engine.single_queue) return;
  turns_.pop_front();
  busy_ = false;
  if (load.hold && !load.fails) {
    held_ = scene;
    hardware_.journal.emit(ev::QueueHeld{scene, true});
  }
  take_turns();
}

void Loader::finish_reads() {
  Duration budget = hardware_.world.engine.load_budget.value_or(Duration::max());
  while (!finishing_.empty() && finish(finishing_.front(), budget)) {
    const SceneId scene = finishing_.front();
    finishing_.pop_front();
    end(scene);
  }
}

// Ends a load that has started, running the disk ahead of the frame.
void Loader::force(SceneId scene) {
  while (loads_[scene].on_disk) read_ended(disk_.advance(never));
  Duration unlimited = Duration::max();
  finish(scene, unlimited);
  std::erase(finishing_, scene);
  end(scene);
}

void Loader::await(SceneId scene) {
  if (!loads_[scene].in_flight) return;
  const Time before = disk_.now();
  const EngineRules& engine = hardware_.world.engine;
  if (engine.single_queue) {
    // Everything ahead of it is forced through, held scenes too.
    while (loads_[scene].in_flight) held_ ? let_through(held_) : force(turns_.front().scene);
  } else if (engine.blocking_waits_for_all) {
    while (const SceneId other = disk_.advance(never)) read_ended(other);
    while (!finishing_.empty()) force(finishing_.front());
  } else {
    force(scene);
  }
  hardware_.frames.charge(scene, WorkKind::stall, 0, disk_.now() - before);
}

}  // namespace levelsim
