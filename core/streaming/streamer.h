#pragma once

#include "streaming/needs.h"
#include "streaming/scene_list.h"
#include "streaming/slicer.h"
#include "streaming/streaming.h"
#include "streaming/sweeper.h"

namespace levelsim::core {

// Reconciles what is loaded with what is needed. The streamer's view of a scene changes only when the host
// reports, so it is a tick behind the work that it orders. A tick costs what is in flight, not the world's
// size.
class Streamer final : public Streaming {
 public:
  Streamer(const World& world, Listener& listener);

  void need(SceneId scene, Holder holder, Want want, bool blocking, TickContext& context) override;
  void drop(SceneId scene, TickContext& context) override;
  void sweep_now() override { sweeper_.demand(); }
  void hear(const Input& input, TickContext& context) override;
  void update(TickContext& context) override;

  Want want(SceneId scene) const override { return needs_.want(scene); }
  bool is_active(SceneId scene) const override { return state(scene) == SceneState::active; }
  bool is_loaded(SceneId scene) const override;
  bool is_gone(SceneId scene) const override {
    return state(scene) == SceneState::unloaded || state(scene) == SceneState::failed;
  }
  bool has_failed(SceneId scene) const override {
    return state(scene) == SceneState::failed && world_.guards.report_failures;
  }
  // Looks at the scenes in flight and at those that the latest update decided on.
  Violation validate() const override;

 private:
  // A scene's copy in memory, from its read to its unload.
  struct Copy {
    Counts on;                      // what the host has switched on
    bool opened = false;            // work has been ordered, and the listener told
    bool work_began = false;        // the host has done work since the copy was last merely loaded
    bool unload_requested = false;  // an unload cannot be cancelled

    // True once nothing is left but for the host to remove the scene.
    bool only_awaits_unload() const { return unload_requested && on.empty(); }
  };
  struct Slot {
    SceneState state = SceneState::unloaded;
    int failures = 0;  // reads that have failed in a row
    Copy copy;
  };
  struct Ranked {
    int rank;
    double distance;
    std::size_t place;
    SceneId scene;

    auto operator<=>(const Ranked&) const = default;
  };

  void on(const in::ReadEnded& ended, TickContext& context);
  void on(const in::WorkDone& done, TickContext& context);
  void on(const in::SceneUnloaded& unloaded);

  SceneState state(SceneId scene) const { return slots_[scene].state; }
  bool is_blocking(SceneId scene) const { return world_.scenes[scene].blocking || needs_.is_blocking(scene); }
  bool has_work_left(SceneId scene) const;
  void open(SceneId scene, TickContext& context);
  void close(SceneId scene, bool was_loaded);
  void decide(SceneId scene, TickContext& context);
  void decide_in_memory(SceneId scene, TickContext& context);
  void set_working(SceneId scene, SceneState state);
  void await(SceneId scene, TickContext& context);
  void activate(SceneId scene, Slicer& slicer, TickContext& context);
  void sort_by_urgency(std::span<SceneId> scenes);
  bool waits_for_room(SceneId scene, TickContext& context);
  void issue_reads(TickContext& context);
  void issue_work(TickContext& context);
  void sweep(TickContext& context);
  Violation validate_scene(SceneId scene) const;

  const World& world_;
  Listener& listener_;
  Needs needs_;
  Residency residency_;
  MemoryLedger memory_;
  Sweeper sweeper_;
  Table<SceneId, Slot> slots_;
  SceneList changed_, to_read_, working_;
  std::vector<SceneId> decided_;  // by the latest update
  std::vector<SceneId> leaving_;  // no longer wanted, and still taking memory
  std::vector<Ranked> ranked_;
  int reading_ = 0;
};

}  // namespace levelsim::core
