#pragma once

#include "sim/check/sparse.h"
#include "sim/check/state/clock.h"
#include "sim/check/state/log_signals.h"
#include "sim/model/events.h"

namespace levelsim::check {

struct SceneHolder {
  Name holder;
  Holder::Kind kind;
  Want want;
};

struct SceneRecord {
  SceneState state = SceneState::unloaded;
  std::vector<SceneHolder> holds;
  Time needed_at;     // when it was last wanted more than before
  Time requested_at;  // of the first read, if there were retries
  Time active_at;
  bool has_failed = false;          // a read has failed since the scene was last in memory
  Time changed_at;                  // when it last changed its state or lost a holder
  bool abandoned = false;           // its load was given up, and not requested since
  bool has_injected_error = false;  // a read error has been injected into the latest read
  bool failed_unaided = false;      // a read of this load failed with no injected error

  Want want() const {
    Want greatest = Want::none;
    for (const SceneHolder& hold : holds) greatest = std::max(greatest, hold.want);
    return greatest;
  }
  bool is_active() const { return state == SceneState::active; }
  bool is_resident() const { return state >= SceneState::loaded && state <= SceneState::deactivating; }
  bool has_copy() const { return state == SceneState::loading || is_resident(); }
  // The scene is needed, has not got as far as it is wanted, and nobody has been told that it never will.
  bool is_missing() const {
    return !holds.empty() && !abandoned && (want() == Want::active ? !is_active() : !is_resident());
  }
  bool is_lost_to_faults() const { return abandoned && !failed_unaided; }
};

// Each scene's state and holders. A second copy is a finding in itself, and is followed no further.
class Scenes {
 public:
  explicit Scenes(const Clock& clock) : clock_(clock) {}

  const SceneRecord& operator[](SceneId scene) const { return records_[scene]; }
  // Iterates over the scenes that an event has named.
  auto begin() const { return records_.begin(); }
  auto end() const { return records_.end(); }
  // The scene that blocks the engine's single queue, if any.
  SceneId held() const { return held_; }

  void on(const ev::LoadRequested& e) {
    SceneRecord& scene = records_.touch(e.scene);
    if (scene.has_copy()) return;
    if (scene.state != SceneState::failed || scene.abandoned) {
      scene.requested_at = clock_.now;
      scene.failed_unaided = false;
    }
    scene.state = SceneState::loading;
    scene.abandoned = scene.has_injected_error = false;
  }
  void on(const ev::Loaded& e) {
    if (!records_[e.scene].is_resident()) enter(e.scene, SceneState::loaded);
  }
  void on(const ev::LoadFailed& e) {
    if (records_[e.scene].is_resident()) return;
    SceneRecord& scene = enter(e.scene, SceneState::failed);
    scene.has_failed = true;
    if (!scene.has_injected_error) scene.failed_unaided = true;
  }
  void on(const ev::LoadAbandoned& e) { records_.touch(e.scene).abandoned = true; }
  void on(const ev::LoadCancelled& e) {
    if (!records_[e.scene].is_resident()) enter(e.scene, SceneState::unloaded);
  }
  void on(const ev::Activating& e) { enter(e.scene, SceneState::activating); }
  void on(const ev::Active& e) { enter(e.scene, SceneState::active).active_at = clock_.now; }
  void on(const ev::Inactive& e) { enter(e.scene, SceneState::deactivating); }
  void on(const ev::Dormant& e) { enter(e.scene, SceneState::loaded); }
  void on(const ev::Unloaded& e) {
    enter(e.scene, SceneState::unloaded);
    if (held_ == e.scene) held_ = {};
  }
  void on(const ev::QueueHeld& e) {
    if (e.held || held_ == e.scene) held_ = e.held ? e.scene : SceneId();
  }

  void on(const ev::Needed& e) {
    SceneRecord& scene = records_.touch(e.scene);
    if (e.want > scene.want()) scene.needed_at = clock_.now;
    release(scene, e.holder, e.kind);
    if (e.want != Want::none) scene.holds.push_back({e.holder, e.kind, e.want});
  }
  void on(const ev::Released& e) { release(records_.touch(e.scene), e.holder, e.kind); }

  void on(const ev::FaultInjected& e) {
    if (e.fault == Fault::read_error && e.scene) records_.touch(e.scene).has_injected_error = true;
  }
  void on(const ev::PowerCut& /*e*/) {
    records_.clear();
    held_ = {};
  }
  void on(const NamesInUse& names_in_use) const {
    for (const auto& scene : records_) {
      for (const SceneHolder& hold : scene.value.holds) names_in_use.keep(hold.holder);
    }
  }

 private:
  SceneRecord& enter(SceneId id, SceneState state) {
    SceneRecord& scene = records_.touch(id);
    scene.state = state;
    if (scene.is_resident()) scene.has_failed = false;
    scene.changed_at = clock_.now;
    return scene;
  }

  void release(SceneRecord& scene, Name holder, Holder::Kind kind) const {
    scene.changed_at = clock_.now;
    std::erase_if(scene.holds,
                  [&](const SceneHolder& hold) { return hold.holder == holder && hold.kind == kind; });
  }

  const Clock& clock_;
  Sparse<SceneId, SceneRecord> records_;
  SceneId held_;
};

}  // namespace levelsim::check
