#include "streaming/targets.h"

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
    return;
  }
  if (entry.target == Want::none && world_.engine.restamps_unloads && rule.time > 0s) {
    // The engine has asked for the unload again at every interval since the last real one.
    entry.last_unload = now - (now - entry.last_unload.value_or(GameTime{})) % rule.time;
  }
  if (entry.lingers) std::erase(lingering_, scene);
  entry.lingers = false;
  entry.target = want == Want::kept ? std::max(entry.target, Want::loaded) : want;
}

void Targets::drop(SceneId scene, GameTime now) {
  if (entries_[scene].target == Want::none) return;
  std::erase(lingering_, scene);
  entries_[scene] = {.last_unload = now};
}

SceneId Targets::next_expired(Turn& turn) const {
  for (const SceneId scene : lingering_) {
    if (entries_[scene].until <= turn.tick.game_now) return scene;
    turn.wake_at(entries_[scene].until);
  }
  return {};
}

}  // namespace levelsim::core
