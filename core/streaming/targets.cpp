#include "streaming/targets.h"

#include "levelsim/short_lists.h"

namespace levelsim::core {

const Hysteresis& Targets::hysteresis(SceneId scene) const {
  const std::optional<Hysteresis>& own = world_.scenes[scene].unload;
  return own ? *own : world_.streaming.unload;
}

void Targets::follow(SceneId scene, Want want, GameTime now) {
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
    first_expiry_ = earliest(first_expiry_, entry.until);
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

void Targets::drop(SceneId scene, GameTime now) {
  if (entries_[scene].target == Want::none) return;
  stop_lingering(scene);
  entries_[scene] = {.last_unload = now};
}

SceneId Targets::first_expired(GameTime now) const {
  return *std::ranges::find_if(lingering_, [&](SceneId scene) { return entries_[scene].until <= now; });
}

void Targets::stop_lingering(SceneId scene) {
  first_expiry_ = GameTime::max();
  drop_if(lingering_, [&](SceneId other) {
    if (other != scene) first_expiry_ = earliest(first_expiry_, entries_[other].until);
    return other == scene;
  });
}

}  // namespace levelsim::core
