#include "streaming/needs.h"

#include <utility>

namespace levelsim::core {

Want Needs::withdraw(Holders& holders, Holder holder) {
  Want before = Want::none;
  holders.want = Want::none;
  holders.blocking = false;
  for (EntryId* link = &holders.first; *link;) {
    Entry& entry = pool_[*link];
    if (entry.holder == holder) {
      before = entry.want;
      const EntryId id = std::exchange(*link, entry.next);
      entry.next = std::exchange(spare_, id);
    } else {
      holders.want = std::max(holders.want, entry.want);
      holders.blocking = holders.blocking || entry.blocking;
      link = &entry.next;
    }
  }
  return before;
}

Want Needs::set(SceneId scene, Holder holder, Want want, bool blocking) {
  Holders& holders = scenes_[scene];
  const Want before = withdraw(holders, holder);
  if (want == Want::none) return before;
  const EntryId id = spare_ ? spare_ : pool_.add({});
  spare_ = pool_[id].next;
  pool_[id] = {holder, want, blocking, holders.first};
  holders = {id, std::max(holders.want, want), holders.blocking || blocking};
  return before;
}

const Hysteresis& Residency::hysteresis(SceneId scene) const {
  const std::optional<Hysteresis>& own = world_.scenes[scene].unload;
  return own ? *own : world_.streaming.unload;
}

void Residency::follow(SceneId scene, Want want, GameTime now) {
  Entry& entry = entries_[scene];
  const Hysteresis& rule = hysteresis(scene);
  if (want == Want::none) {
    if (entry.target == Want::none || entry.lingers) return;
    entry.lingers = true;
    lingering_.push_back(scene);
    if (rule.form == Hysteresis::Form::after) {
      entry.until = now + rule.time;
    } else {
      entry.until = entry.last_unload ? *entry.last_unload + rule.time : now;
    }
    first_expiry_ = std::min(first_expiry_, entry.until);
    return;
  }
  if (entry.target == Want::none && world_.engine.restamps_unloads && rule.time > 0s) {
    // The engine has asked for the unload again at every interval since the last real one.
    entry.last_unload = now - (now - entry.last_unload.value_or(GameTime{})) % rule.time;
  }
  if (entry.lingers) stop_lingering(scene);
  entry.lingers = false;
  entry.target = want == Want::kept ? std::max(entry.target, Want::loaded) : want;
}

void Residency::drop(SceneId scene, GameTime now) {
  if (entries_[scene].target == Want::none) return;
  stop_lingering(scene);
  entries_[scene] = {.last_unload = now};
}

SceneId Residency::first_expired(GameTime now) const {
  return *std::ranges::find_if(lingering_, [&](SceneId scene) { return entries_[scene].until <= now; });
}

void Residency::stop_lingering(SceneId scene) {
  first_expiry_ = GameTime::max();
  std::erase(lingering_, scene);
  for (const SceneId other : lingering_) first_expiry_ = std::min(first_expiry_, entries_[other].until);
}

}  // namespace levelsim::core
