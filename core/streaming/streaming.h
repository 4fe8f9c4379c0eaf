#pragma once

#include "levelsim/world.h"
#include "tick_context.h"

namespace levelsim::core {

// Scene streaming as the manager's other systems see it. Streamer is core's own, and ExternalStreamer passes
// the work to a driver.
class Streaming {
 public:
  class Listener {
   public:
    virtual ~Listener() = default;
    // The scene's distance from the nearest player. The nearest scene is the most urgent.
    virtual double distance_to(SceneId scene) const = 0;
    // The first work on this copy of the scene is about to be ordered.
    virtual void scene_opens(SceneId /*scene*/, TickContext& /*context*/) {}
    // A copy of the scene that had opened is gone.
    virtual void scene_closed(SceneId /*scene*/) {}
    virtual void need_changed(SceneId /*scene*/) {}
  };

  virtual ~Streaming() = default;

  virtual void need(SceneId scene, Holder holder, Want want, bool blocking, TickContext& context) = 0;
  // Skips the hysteresis, if nobody needs the scene.
  virtual void drop(SceneId scene, TickContext& context) = 0;
  // Frees unused assets in this tick, whatever the sweep policy.
  virtual void sweep_now() = 0;
  // Takes every input of the tick, and ignores those that streaming has no use for.
  virtual void hear(const Input& input, TickContext& context) = 0;
  // Called once a tick, after all needs have been stated.
  virtual void update(TickContext& context) = 0;

  // The greatest need of the scene's holders.
  virtual Want want(SceneId scene) const = 0;
  virtual bool is_active(SceneId scene) const = 0;
  // True if the scene is in memory and not on its way out.
  virtual bool is_loaded(SceneId scene) const = 0;
  // True if a level that is leaving has no unload of this scene to wait for.
  virtual bool is_gone(SceneId scene) const = 0;
  // Always false without the guard `report_failures`.
  virtual bool has_failed(SceneId scene) const = 0;

  virtual Violation validate() const = 0;
};

constexpr bool is_in_memory(SceneState state) {
  return state >= SceneState::loaded && state <= SceneState::deactivating;
}

}  // namespace levelsim::core
