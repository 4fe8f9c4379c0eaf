#pragma once

#include <list>
#include <map>
#include <set>
#include <string>

#include "levelsim/world.h"
#include "save/save_store.h"
#include "tick_context.h"

namespace levelsim::core {

// What outlives a scene's unloading: its state, the persistent objects and the players' own values. All go
// into saves.
//
// A restart's reset and a restore may each take several frames. A restore waits for a reset that has begun,
// and a save waits for both, so that neither the world nor a save is ever left half in one state and half in
// another.
class Persistence {
 public:
  explicit Persistence(const World& world);

  void begin_tick() {
    store_.begin_tick();
    retired_.clear();
    objects_reset_ = 0;
  }
  void on(const in::StateChanged& changed);
  void on(const in::ObjectMoved& moved);
  void on(const in::PlayerStateChanged& changed);
  void on(const in::SaveRequested& requested, TickContext& context);
  void on(const in::RestoreRequested& requested, TickContext& context);
  void on(const in::FileEnded& ended, TickContext& context);
  // Called after all the inputs, so that a restore acts on the scenes as they are now.
  void update(TickContext& context);

  void scene_opens(SceneId scene, TickContext& context);
  void scene_closed(SceneId scene);
  bool is_open(SceneId scene) const { return open_[scene]; }

  // The scenes that may differ from how they were authored: those that are open and, outside levels, those
  // that have state or whose objects have been moved.
  std::vector<SceneId> scenes_with_history() const;
  // A restart puts these scenes back as they were authored, with the objects that came from them. Each call
  // resets as many scenes as the frame has room for.
  void begin_reset(std::vector<SceneId> scenes, TickContext& context);
  void continue_reset(TickContext& context);
  bool is_resetting() const { return !to_reset_.empty(); }
  // An external driver slices its own restarts. Its reset counts as over after a tick with no such call.
  void reset_for_driver(SceneId scene, TickContext& context);

  Violation validate() const;

  // What a session shares between machines.
  using State = std::map<std::string, std::string, std::less<>>;
  const std::map<SceneId, State>& states() const { return states_; }
  // Returns no scene while the object is carried.
  SceneId scene_of(ObjectId object) const {
    return objects_[object].carried ? SceneId{} : objects_[object].scene;
  }
  // Applies a change made on another machine. The text must last until the next tick.
  void apply(const StateEntry& entry, TickContext& context);
  void forget_state(SceneId scene, TickContext& context);
  void recall(ObjectId object, SceneId scene, TickContext& context);

 private:
  using PlayerValues = std::map<std::pair<PlayerId, std::string>, std::string>;

  struct Object {
    SceneId scene;  // the scene that the object was last put in
    bool carried = false, exists = false;
    SceneId owner;
  };

  struct WaitingRequest {
    RequestId request;
    std::string slot;
    std::optional<int> back;  // none: a save
  };

  bool is_half_reset() const { return is_resetting() || driver_is_resetting_; }
  bool is_safe_to_save() const { return !is_half_reset() && restored_.empty() && !store_.has_restore(); }
  void hold_back(WaitingRequest request, TickContext& context);
  void submit(const WaitingRequest& request, TickContext& context);
  std::vector<Record> snapshot() const;
  void reset(SceneId scene, TickContext& context);
  // Counts the scene against `flow.reset_per_frame`. A frame's first scene always has room.
  bool has_room_to_reset(SceneId scene, TickContext& context);
  // Resets the scenes that the frame of the restore would have no room for. Returns false while some are
  // left.
  bool prepare_restore(TickContext& context);
  void settle_objects(TickContext& context);
  void restore_next(TickContext& context);
  void restore_players(PlayerValues saved, TickContext& context);
  void restore(Restored restored, TickContext& context);

  const World& world_;
  SaveStore store_;
  std::map<SceneId, State> states_;
  PlayerValues player_values_;           // an empty value is unset; a restart leaves them alone
  std::vector<Record> unknown_records_;  // a save's records for what this world lacks, kept unchanged
  Table<SceneId, bool> open_;
  Table<ObjectId, Object> objects_;
  bool objects_moved_ = false;
  std::int64_t objects_reset_ = 0;  // in this tick
  std::vector<SceneId> to_reset_;   // what the running restart has yet to reset
  bool driver_is_resetting_ = false;
  std::list<WaitingRequest> waiting_;  // a save that is not yet safe, and every request made after it
  std::list<Restored> restored_;       // read from disk, and not yet applied
  std::set<SceneId> wiped_;            // scenes reset ahead of the next restore
  std::vector<std::map<SceneId, State>::node_type> retired_;  // text that this tick's commands may point to
  std::vector<StateEntry> entries_;
};

}  // namespace levelsim::core
