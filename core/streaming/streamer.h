#pragma once

#include "streaming/needs.h"
#include "streaming/slicer.h"
#include "streaming/sweeper.h"
#include "streaming/targets.h"

namespace levelsim::core {

// Reconciles what is loaded with what is needed. Its view of a scene changes only on the host's word,
// so it is a tick behind the work that it orders. A tick costs what is in flight, not the world's size.
class Streamer {
 public:
  class Client {
   public:
    virtual ~Client() = default;
    // From the nearest player; the nearest scene is the most urgent.
    virtual double distance_to(SceneId scene) const = 0;
    // The first work on this copy of the scene is about to be ordered.
    virtual void scene_opens(SceneId scene, Turn& turn) = 0;
    // A copy that had opened is gone.
    virtual void scene_closed(SceneId scene) = 0;
  };

  Streamer(const World& world, Client& client);

  void need(SceneId scene, Holder holder, Want want, bool blocking, Turn& turn);
  // Skips the hysteresis, if nobody needs the scene.
  void drop(SceneId scene, Turn& turn);

  void on(const in::ReadEnded& ended, Turn& turn);
  void on(const in::WorkDone& done);
  void on(const in::SceneUnloaded& unloaded);
  // Once a tick, after all needs have been stated.
  void update(Turn& turn);
  // Of the latest update, and good until a part that came before it wants to be woken.
  const Repetition& repetition() const { return repetition_; }
  // As Driver::absorb, for news that only says that scenes have got to where they were sent.
  std::optional<Wake> absorb(Time now, std::span<const Input> news);

  SceneState state(SceneId scene) const { return slots_[scene].state; }
  Want want(SceneId scene) const { return needs_.want(scene); }
  bool is_active(SceneId scene) const { return state(scene) == SceneState::active; }
  // In memory, and not on its way out.
  bool is_loaded(SceneId scene) const;
  bool is_gone(SceneId scene) const {
    return state(scene) == SceneState::unloaded || state(scene) == SceneState::failed;
  }
  // Without the guard, nobody is told.
  bool has_failed(SceneId scene) const {
    return state(scene) == SceneState::failed && world_.guards.report_failures;
  }

 private:
  struct Slot {
    SceneState state = SceneState::unloaded;
    Counts on;
    int failures = 0;
    bool changed = false, queued = false, working = false;  // which lists it is on
    bool opened = false, touched = false;                   // work has been ordered; some has been done
    bool whole = false;                                     // the host last said that it is active
    bool doomed = false;                                    // its unload has been requested
  };
  struct Ranked {
    int rank;
    double distance;
    std::size_t place;
    SceneId scene;

    auto operator<=>(const Ranked&) const = default;
  };

  void mark_changed(SceneId scene);
  void close(SceneId scene, bool was_loaded);
  bool is_blocking(SceneId scene) const { return world_.scenes[scene].blocking || needs_.is_blocking(scene); }
  void decide(SceneId scene, Turn& turn);
  void decide_in_memory(SceneId scene, Turn& turn);
  void set_working(SceneId scene, SceneState state);
  void await(SceneId scene, Turn& turn);
  void activate(SceneId scene, Slicer& slicer, Turn& turn);
  void sort_by_urgency(std::vector<SceneId>& scenes);
  bool waits_for_room(SceneId scene, Turn& turn);
  void issue_reads(Turn& turn);
  void issue_work(Turn& turn);
  bool ends_all_work(std::span<const Input> news) const;
  void sweep(Turn& turn);
  void forget_departed();

  const World& world_;
  Client& client_;
  Needs needs_;
  Targets targets_;
  MemoryLedger memory_;
  Sweeper sweeper_;
  Table<SceneId, Slot> slots_;
  std::vector<SceneId> changed_, to_read_, working_;
  std::vector<SceneId> leaving_;  // no longer wanted, and still taking memory
  std::vector<Ranked> ranked_;
  int reading_ = 0;
  Repetition repetition_;
  Wake wake_without_work_;  // of the latest update
};

}  // namespace levelsim::core
