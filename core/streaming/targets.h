#pragma once

#include "levelsim/world.h"
#include "turn.h"

namespace levelsim::core {

// What each scene is to become: what is wanted of it, except that it lingers once nobody wants it.
class Targets {
 public:
  explicit Targets(const World& world) : world_(world), entries_(world.scenes.size()) {}

  // None, loaded or active.
  Want of(SceneId scene) const { return entries_[scene].target; }
  // In the order in which they lost their last holder.
  const std::vector<SceneId>& lingering() const { return lingering_; }

  void follow(SceneId scene, Want want, GameTime now);
  // Ends the hysteresis of a scene that nobody wants.
  void drop(SceneId scene, GameTime now);
  // A lingering scene whose time is up. If there is none, asks to be woken when there will be.
  SceneId next_expired(Turn& turn) const {
    if (first_expiry_ <= turn.tick.game_now) return first_expired(turn.tick.game_now);
    if (!lingering_.empty()) turn.wake_at(first_expiry_);
    return {};
  }

 private:
  struct Entry {
    Want target = Want::none;
    bool lingers = false;
    GameTime until;
    std::optional<GameTime> last_unload;
  };

  const Hysteresis& hysteresis(SceneId scene) const;
  SceneId first_expired(GameTime now) const;
  void stop_lingering(SceneId scene);

  const World& world_;
  Table<SceneId, Entry> entries_;
  std::vector<SceneId> lingering_;
  GameTime first_expiry_ = GameTime::max();
};

}  // namespace levelsim::core
