#include "save/persistence.h"

#include <charconv>
#include <utility>

namespace levelsim::core {
namespace {

template <class Key, class Value>
std::map<std::string_view, Key> by_name(const Table<Key, Value>& table) {
  std::map<std::string_view, Key> ids;
  for (const Key id : table.ids()) ids.emplace(table[id].name, id);
  return ids;
}

// A player's value is saved under this and the player's number, in place of a scene's name. No world file
// allows a tab in a name.
constexpr std::string_view player_prefix = "\tplayer ";

PlayerId player_of(std::string_view owner) {
  if (!owner.starts_with(player_prefix)) return {};
  owner.remove_prefix(player_prefix.size());
  std::uint16_t number = 0;
  const auto [end, error] = std::from_chars(owner.data(), owner.data() + owner.size(), number);
  return error == std::errc{} && end == owner.data() + owner.size() ? PlayerId(number) : PlayerId{};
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

void Persistence::on(const in::PlayerStateChanged& changed) {
  player_values_[{changed.player, std::string(changed.key)}] = changed.value;
}

// A record with no scene says where an object is.
std::vector<Record> Persistence::snapshot() const {
  std::vector<Record> records = unknown_records_;
  for (const auto& [scene, state] : states_) {
    if (!open_[scene] && !world_.guards.keep_unloaded_state) continue;
    for (const auto& [key, value] : state) records.push_back({world_.scenes[scene].name, key, value});
  }
  for (const ObjectId id : objects_.ids())
    records.push_back({"", world_.objects[id].name, world_.scenes[objects_[id].scene].name});
  for (const auto& [owner, value] : player_values_) {
    if (!value.empty())
      records.push_back(
          {std::string(player_prefix) + std::to_string(owner.first.index()), owner.second, value});
  }
  return records;
}

void Persistence::on(const in::SaveRequested& requested, TickContext& context) {
  WaitingRequest request{requested.request, std::string(requested.slot), std::nullopt};
  waiting_.empty() && is_safe_to_save() ? submit(request, context) : hold_back(std::move(request), context);
}

void Persistence::on(const in::RestoreRequested& requested, TickContext& context) {
  WaitingRequest request{requested.request, std::string(requested.slot), requested.back};
  waiting_.empty() ? submit(request, context) : hold_back(std::move(request), context);
}

void Persistence::hold_back(WaitingRequest request, TickContext& context) {
  context.command(cmd::Answer{request.request, Outcome::queued, {}});
  waiting_.push_back(std::move(request));
}

void Persistence::submit(const WaitingRequest& request, TickContext& context) {
  request.back ? store_.restore(request.request, request.slot, *request.back, context.commands)
               : store_.save(request.request, request.slot, snapshot(), context.commands);
}

void Persistence::update(TickContext& context) {
  if (!restored_.empty() && !is_half_reset()) restore_next(context);
  // The store must be idle, so that a save which has waited holds the state of the moment when it starts.
  if (!waiting_.empty() && store_.is_idle() && is_safe_to_save()) {
    submit(waiting_.front(), context);
    waiting_.pop_front();
  }
  if (std::exchange(driver_is_resetting_, false) && (!restored_.empty() || !waiting_.empty()))
    context.wake_next_frame();
  if (objects_moved_) settle_objects(context);
}

void Persistence::on(const in::FileEnded& ended, TickContext& context) {
  if (std::optional<Restored> restored = store_.on(ended, context.commands))
    restored_.push_back(std::move(*restored));
}

// A value that the save lacks is unset.
void Persistence::restore_players(PlayerValues saved, TickContext& context) {
  for (const auto& [owner, value] : player_values_) {
    if (!value.empty()) saved.try_emplace(owner);
  }
  player_values_ = std::move(saved);
  for (const auto& [owner, value] : player_values_)
    context.command(cmd::ApplyPlayerState{owner.first, owner.second, value});
}

void Persistence::restore(Restored restored, TickContext& context) {
  const std::map<std::string_view, SceneId> scenes = by_name(world_.scenes);
  const std::map<std::string_view, ObjectId> objects = by_name(world_.objects);
  Table<ObjectId, SceneId> places;
  for (const PersistentObject& object : world_.objects) places.add(object.origin);
  std::erase_if(wiped_, [&](SceneId scene) { return states_.contains(scene); });
  states_.clear();
  unknown_records_.clear();
  PlayerValues players;
  for (Record& record : restored.records) {
    if (scenes.contains(record.scene)) {
      states_[scenes.at(record.scene)][record.key] = record.value;
    } else if (record.scene.empty() && objects.contains(record.key) && scenes.contains(record.value)) {
      places[objects.at(record.key)] = scenes.at(record.value);
    } else if (const PlayerId player = player_of(record.scene)) {
      players[{player, record.key}] = record.value;
    } else {
      unknown_records_.push_back(std::move(record));
    }
  }

  entries_.clear();
  for (const auto& [scene, state] : states_) {
    for (const auto& [key, value] : state) entries_.push_back({scene, key, value});
  }
  for (const SceneId scene : open_.ids()) {
    if (open_[scene] && !wiped_.contains(scene)) context.command(cmd::ResetScene{scene});
  }
  wiped_.clear();
  context.command(cmd::SaveRestored{restored.request, entries_});
  for (const StateEntry& entry : entries_) {
    if (open_[entry.scene]) context.command(cmd::ApplyState{entry});
  }
  for (const ObjectId id : objects_.ids()) recall(id, places[id], context);
  restore_players(std::move(players), context);
  context.command(cmd::Answer{restored.request, Outcome::done, {}});
}

void Persistence::recall(ObjectId object, SceneId scene, TickContext& context) {
  if (scene_of(object) == scene) return;
  on(in::ObjectMoved{object, scene});
  context.command(cmd::RecallObject{object, scene});
}

void Persistence::apply(const StateEntry& entry, TickContext& context) {
  on(in::StateChanged{entry});
  if (open_[entry.scene]) context.command(cmd::ApplyState{entry});
}

void Persistence::forget_state(SceneId scene, TickContext& context) {
  retired_.push_back(states_.extract(scene));
  if (open_[scene]) context.command(cmd::ResetScene{scene});
}

bool Persistence::has_room_to_reset(SceneId scene, TickContext& context) {
  const std::int64_t limit = world_.flow.reset_per_frame;
  // In the open world a scene that is not open is reset only for its history, and may be in memory all the
  // same.
  const std::int64_t objects =
      open_[scene] || !world_.level_around(scene) ? world_.scenes[scene].counts.objects : 0;
  if (limit > 0 && objects_reset_ > 0 && objects_reset_ + objects > limit) {
    context.wake_next_frame();
    return false;
  }
  objects_reset_ += objects;
  return true;
}

bool Persistence::prepare_restore(TickContext& context) {
  std::vector<SceneId> batch;
  for (const SceneId scene : open_.ids()) {
    if (!open_[scene] || wiped_.contains(scene)) continue;
    if (!has_room_to_reset(scene, context)) {
      for (const SceneId early : batch) forget_state(early, context);
      wiped_.insert(batch.begin(), batch.end());
      return false;
    }
    batch.push_back(scene);
  }
  return true;
}

void Persistence::restore_next(TickContext& context) {
  if (!prepare_restore(context)) return;
  restore(std::move(restored_.front()), context);
  restored_.pop_front();
  if (!restored_.empty()) context.wake_next_frame();
}

// Without the guard an object is just part of the scene that it was authored in, wherever it has got to.
void Persistence::settle_objects(TickContext& context) {
  objects_moved_ = false;
  for (const ObjectId id : objects_.ids()) {
    Object& object = objects_[id];
    const SceneId owner = !world_.guards.adopt_objects ? world_.objects[id].origin
                          : object.carried             ? SceneId{}
                                                       : object.scene;
    const bool belongs = !owner || open_[owner];
    if (belongs && !object.exists) context.command(cmd::SpawnObject{id, owner});
    if (belongs && object.exists && object.owner != owner) context.command(cmd::AdoptObject{id, owner});
    if (!belongs && object.exists) context.command(cmd::DestroyObject{id});
    object.exists = belongs;
    object.owner = owner;
  }
}

void Persistence::scene_opens(SceneId scene, TickContext& context) {
  open_[scene] = true;
  if (const auto state = states_.find(scene); state != states_.end()) {
    for (const auto& [key, value] : state->second) context.command(cmd::ApplyState{{scene, key, value}});
  }
  settle_objects(context);
}

void Persistence::scene_closed(SceneId scene) {
  open_[scene] = false;
  if (!world_.guards.keep_unloaded_state) retired_.push_back(states_.extract(scene));
  for (Object& object : objects_) object.exists = object.exists && object.owner != scene;
}

std::vector<SceneId> Persistence::scenes_with_history() const {
  std::set<SceneId> origins_of_moved;
  for (const ObjectId id : objects_.ids()) {
    if (scene_of(id) != world_.objects[id].origin) origins_of_moved.insert(world_.objects[id].origin);
  }
  std::vector<SceneId> scenes;
  for (const SceneId scene : world_.scenes.ids()) {
    if (open_[scene] ||
        (!world_.level_around(scene) && (states_.contains(scene) || origins_of_moved.contains(scene))))
      scenes.push_back(scene);
  }
  return scenes;
}

void Persistence::begin_reset(std::vector<SceneId> scenes, TickContext& context) {
  to_reset_ = std::move(scenes);
  continue_reset(context);
}

void Persistence::continue_reset(TickContext& context) {
  if (to_reset_.empty()) return;
  auto next = to_reset_.begin();
  for (; next != to_reset_.end() && has_room_to_reset(*next, context); ++next) reset(*next, context);
  to_reset_.erase(to_reset_.begin(), next);
  if (!restored_.empty() || !waiting_.empty()) context.wake_next_frame();
}

void Persistence::reset_for_driver(SceneId scene, TickContext& context) {
  reset(scene, context);
  driver_is_resetting_ = true;
  context.wake_next_frame();
}

void Persistence::reset(SceneId scene, TickContext& context) {
  retired_.push_back(states_.extract(scene));
  context.command(cmd::ResetScene{scene});
  for (const ObjectId id : objects_.ids()) {
    if (world_.objects[id].origin == scene) recall(id, scene, context);
  }
  if (objects_moved_) settle_objects(context);
}

Violation Persistence::validate() const {
  if (!wiped_.empty() && restored_.empty()) return "scenes were wiped for a restore that is not coming";
  for (const Object& object : objects_) {
    if (object.exists && object.owner && !open_[object.owner]) return "an object has outlived its scene";
  }
  return store_.validate();
}

}  // namespace levelsim::core
