#include "save/persistence.h"

#include <utility>

namespace levelsim::core {
namespace {

template <class Key, class Value>
std::map<std::string_view, Key> by_name(const Table<Key, Value>& table) {
  std::map<std::string_view, Key> ids;
  for (const Key id : table.ids()) ids.emplace(table[id].name, id);
  return ids;
}

}  // namespace

Persistence::Persistence(const World& world)
    : world_(world), store_(world.saves, world.guards), open_(world.scenes.size()) {
  for (const PersistentObject& object : world.objects) objects_.add({object.origin});
}

void Persistence::on(const in::StateChanged& changed) {
  states_[changed.entry.scene][std::string(changed.entry.key)] = changed.entry.value;
}

void Persistence::on(const in::ObjectMoved& moved) {
  Object& object = objects_[moved.object];
  object.carried = !moved.scene;
  if (moved.scene) object.scene = moved.scene;
  objects_moved_ = true;
}

// A record with no scene says where an object is.
void Persistence::on(const in::SaveRequested& requested, Turn& turn) {
  std::vector<Record> records = strangers_;
  for (const auto& [scene, state] : states_) {
    if (!open_[scene] && !world_.guards.keep_unloaded_state) continue;
    for (const auto& [key, value] : state) records.push_back({world_.scenes[scene].name, key, value});
  }
  for (const ObjectId id : objects_.ids())
    records.push_back({"", world_.objects[id].name, world_.scenes[objects_[id].scene].name});
  store_.save(requested.request, requested.slot, std::move(records), turn.commands);
}

void Persistence::on(const in::RestoreRequested& requested, Turn& turn) {
  store_.restore(requested.request, requested.slot, requested.back, turn.commands);
}

void Persistence::on(const in::FileEnded& ended, Turn& turn) {
  if (std::optional<Restored> restored = store_.on(ended, turn.commands))
    restored_.push_back(std::move(*restored));
}

void Persistence::restore(Restored restored, Turn& turn) {
  const std::map<std::string_view, SceneId> scenes = by_name(world_.scenes);
  const std::map<std::string_view, ObjectId> objects = by_name(world_.objects);
  Table<ObjectId, SceneId> places;
  for (const PersistentObject& object : world_.objects) places.add(object.origin);
  std::erase_if(wiped_, [&](SceneId scene) { return states_.contains(scene); });
  states_.clear();
  strangers_.clear();
  for (Record& record : restored.records) {
    if (scenes.contains(record.scene)) {
      states_[scenes.at(record.scene)][record.key] = record.value;
    } else if (record.scene.empty() && objects.contains(record.key) && scenes.contains(record.value)) {
      places[objects.at(record.key)] = scenes.at(record.value);
    } else {
      strangers_.push_back(std::move(record));
    }
  }

  entries_.clear();
  for (const auto& [scene, state] : states_) {
    for (const auto& [key, value] : state) entries_.push_back({scene, key, value});
  }
  for (const SceneId scene : open_.ids()) {
    if (open_[scene] && !wiped_.contains(scene)) turn.command(cmd::ResetScene{scene});
  }
  wiped_.clear();
  turn.command(cmd::SaveRestored{restored.request, entries_});
  for (const StateEntry& entry : entries_) {
    if (open_[entry.scene]) turn.command(cmd::ApplyState{entry});
  }
  for (const ObjectId id : objects_.ids()) recall(id, places[id], turn);
  turn.command(cmd::Answer{restored.request, Outcome::done, {}});
}

void Persistence::recall(ObjectId object, SceneId scene, Turn& turn) {
  if (scene_of(object) == scene) return;
  on(in::ObjectMoved{object, scene});
  turn.command(cmd::RecallObject{object, scene});
}

void Persistence::apply(const StateEntry& entry, Turn& turn) {
  on(in::StateChanged{entry});
  if (open_[entry.scene]) turn.command(cmd::ApplyState{entry});
}

void Persistence::forget_state(SceneId scene, Turn& turn) {
  retired_.push_back(states_.extract(scene));
  if (open_[scene]) turn.command(cmd::ResetScene{scene});
}

bool Persistence::has_room_to_reset(SceneId scene, Turn& turn) {
  const std::int64_t limit = world_.flow.reset_per_frame;
  const std::int64_t objects = open_[scene] ? world_.scenes[scene].counts.objects : 0;
  if (limit > 0 && objects_reset_ > 0 && objects_reset_ + objects > limit) {
    turn.wake_next_frame();
    return false;
  }
  objects_reset_ += objects;
  return true;
}

bool Persistence::prepare_restore(Turn& turn) {
  std::vector<SceneId> batch;
  for (const SceneId scene : open_.ids()) {
    if (!open_[scene] || wiped_.contains(scene)) continue;
    if (!has_room_to_reset(scene, turn)) {
      for (const SceneId early : batch) forget_state(early, turn);
      wiped_.insert(batch.begin(), batch.end());
      return false;
    }
    batch.push_back(scene);
  }
  return true;
}

void Persistence::restore_next(Turn& turn) {
  if (!prepare_restore(turn)) return;
  restore(std::move(restored_.front()), turn);
  restored_.pop_front();
  if (!restored_.empty()) turn.wake_next_frame();
}

// Without the guard an object is just part of the scene that it was authored in, wherever it has got to.
void Persistence::settle_objects(Turn& turn) {
  objects_moved_ = false;
  for (const ObjectId id : objects_.ids()) {
    Object& object = objects_[id];
    const SceneId owner = !world_.guards.adopt_objects ? world_.objects[id].origin
                          : object.carried             ? SceneId{}
                                                       : object.scene;
    const bool belongs = !owner || open_[owner];
    if (belongs && !object.exists) turn.command(cmd::SpawnObject{id, owner});
    if (belongs && object.exists && object.owner != owner) turn.command(cmd::AdoptObject{id, owner});
    if (!belongs && object.exists) turn.command(cmd::DestroyObject{id});
    object.exists = belongs;
    object.owner = owner;
  }
}

void Persistence::scene_opens(SceneId scene, Turn& turn) {
  open_[scene] = true;
  if (const auto state = states_.find(scene); state != states_.end()) {
    for (const auto& [key, value] : state->second) turn.command(cmd::ApplyState{{scene, key, value}});
  }
  settle_objects(turn);
}

void Persistence::scene_closed(SceneId scene) {
  open_[scene] = false;
  if (!world_.guards.keep_unloaded_state) retired_.push_back(states_.extract(scene));
  for (Object& object : objects_) object.exists = object.exists && object.owner != scene;
}

void Persistence::reset_some(std::vector<SceneId>& scenes, Turn& turn) {
  auto next = scenes.begin();
  for (; next != scenes.end() && has_room_to_reset(*next, turn); ++next) reset(*next, turn);
  scenes.erase(scenes.begin(), next);
}

void Persistence::reset(SceneId scene, Turn& turn) {
  retired_.push_back(states_.extract(scene));
  turn.command(cmd::ResetScene{scene});
  for (const ObjectId id : objects_.ids()) {
    if (world_.objects[id].origin == scene) recall(id, scene, turn);
  }
  if (objects_moved_) settle_objects(turn);
}

}  // namespace levelsim::core
