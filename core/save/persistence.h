#pragma once

#include <list>
#include <map>
#include <set>
#include <string>

#include "levelsim/world.h"
#include "save/save_store.h"
#include "turn.h"

namespace levelsim::core {

// What outlives a scene's unloading: its state and the persistent objects. Both go into saves.
class Persistence {
 public:
  explicit Persistence(const World& world);

  void begin_tick() {
    store_.begin_tick();
    if (!retired_.empty()) retired_.clear();
    objects_reset_ = 0;
  }
  void on(const in::StateChanged& changed);
  void on(const in::ObjectMoved& moved);
  void on(const in::SaveRequested& requested, Turn& turn);
  void on(const in::RestoreRequested& requested, Turn& turn);
  void on(const in::FileEnded& ended, Turn& turn);
  // After all the inputs, so that it acts on the scenes as they now are.
  void update(Turn& turn) {
    if (!restored_.empty()) restore_next(turn);
    if (objects_moved_) settle_objects(turn);
  }

  void scene_opens(SceneId scene, Turn& turn);
  void scene_closed(SceneId scene);
  // Back to as it was authored, with the objects that came from it.
  void reset(SceneId scene, Turn& turn);
  // Takes from the front of the list as many as this frame has room for.
  void reset_some(std::vector<SceneId>& scenes, Turn& turn);
  bool is_open(SceneId scene) const { return open_[scene]; }

  // What a session shares between machines.
  using State = std::map<std::string, std::string, std::less<>>;
  const std::map<SceneId, State>& states() const { return states_; }
  // None while it is carried.
  SceneId scene_of(ObjectId object) const {
    return objects_[object].carried ? SceneId{} : objects_[object].scene;
  }
  // A change made elsewhere. Its text must last until the next tick.
  void apply(const StateEntry& entry, Turn& turn);
  void forget_state(SceneId scene, Turn& turn);
  void recall(ObjectId object, SceneId scene, Turn& turn);

 private:
  struct Object {
    SceneId scene;  // the last that it was put in
    bool carried = false, exists = false;
    SceneId owner;
  };

  // Counts the scene against `flow.reset_per_frame`. A frame's first always has room.
  bool has_room_to_reset(SceneId scene, Turn& turn);
  // Resets the scenes that the frame of the restore would have no room for. False while some are left.
  bool prepare_restore(Turn& turn);
  void settle_objects(Turn& turn);
  void restore_next(Turn& turn);
  void restore(Restored restored, Turn& turn);

  const World& world_;
  SaveStore store_;
  std::map<SceneId, State> states_;
  std::vector<Record> strangers_;  // from a save, for what this world lacks; saved again as they were
  Table<SceneId, bool> open_;
  Table<ObjectId, Object> objects_;
  bool objects_moved_ = false;
  std::int64_t objects_reset_ = 0;  // in this tick
  std::list<Restored> restored_;
  std::set<SceneId> wiped_;                                   // ahead of the next restore
  std::vector<std::map<SceneId, State>::node_type> retired_;  // text that this tick's commands may point to
  std::vector<StateEntry> entries_;
};

}  // namespace levelsim::core
