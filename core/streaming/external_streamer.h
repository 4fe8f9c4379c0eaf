#pragma once

#include "levelsim/manager.h"
#include "streaming/needs.h"
#include "streaming/scene_list.h"
#include "streaming/streaming.h"

namespace levelsim::core {

// Streaming that an external driver does. The manager's needs reach the driver as those of scripts, except
// the players' needs: the driver follows the players itself.
class ExternalStreamer final : public Streaming {
 public:
  ExternalStreamer(const World& world, ExternalStreaming external, Listener& listener);

  void need(SceneId scene, Holder holder, Want want, bool blocking, TickContext& context) override;
  void drop(SceneId /*scene*/, TickContext& /*context*/) override {}  // the hysteresis is the driver's own
  void sweep_now() override {}                                        // and so are the sweeps
  void hear(const Input& input, TickContext& context) override;
  void update(TickContext& context) override;

  Want want(SceneId scene) const override;
  bool is_active(SceneId scene) const override { return state(scene) == SceneState::active; }
  bool is_loaded(SceneId scene) const override;
  bool is_gone(SceneId scene) const override;
  bool has_failed(SceneId scene) const override;
  Violation validate() const override;

 private:
  SceneState state(SceneId scene) const { return external_.scene_state(scene); }
  void close(SceneId scene);
  void pass_on(const Command& command, TickContext& context);

  const World& world_;
  ExternalStreaming external_;
  Listener& listener_;
  Needs needs_, drivers_needs_;
  SceneList unanswered_;  // scenes whose needs have changed since the driver's last tick
  Table<SceneId, bool> is_open_;
  std::vector<Input> inputs_;  // for the driver's next tick
  Commands commands_;
};

}  // namespace levelsim::core
