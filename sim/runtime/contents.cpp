#include "sim/runtime/contents.h"

namespace levelsim {

Contents::Contents(Context& context, Players& players, const Progress& progress)
    : context_(context), players_(players), progress_(progress) {
  cut_power();
  players.on_departure([this](PlayerId player) {
    for (const ObjectId object : objects_.ids()) drop(player, object);
  });
}

void Contents::cut_power() {
  state_.clear();
  players_state_.clear();
  objects_ = {};
  for (const PersistentObject& object : context_.world.objects) objects_.add({object.origin});
}

bool Contents::set_state(SceneId scene, std::string_view key, std::string_view value) {
  if (context_.engine->state(scene) != SceneState::active) return false;
  Names& names = context_.names;
  const Name key_name = names.intern(key), value_name = names.intern(value);
  state_[scene][names[key_name]] = value_name;
  context_.journal.emit(ev::Acted{.action = Action::set_state, .on = key_name, .scene = scene});
  context_.journal.emit(ev::StateSet{scene, key_name, value_name});
  context_.tell_driver(in::StateChanged{{scene, names[key_name], names[value_name]}});
  return true;
}

std::optional<std::string_view> Contents::state(SceneId scene, std::string_view key) const {
  const auto values = state_.find(scene);
  if (values == state_.end() || !values->second.contains(key)) return std::nullopt;
  return context_.names[values->second.at(key)];
}

std::pair<Name, Name> Contents::write(PlayerId player, std::string_view key, std::string_view value) {
  Names& names = context_.names;
  const Name key_name = names.intern(key), value_name = value.empty() ? Name() : names.intern(value);
  players_state_[{player, names[key_name]}] = value_name;
  return {key_name, value_name};
}

bool Contents::set_state(PlayerId player, std::string_view key, std::string_view value) {
  if (players_.presence(player) == Presence::gone || players_.presence(player) == Presence::waiting)
    return false;
  const auto [key_name, value_name] = write(player, key, value);
  context_.journal.emit(ev::PlayerStateSet{players_.name(player), key_name, value_name});
  context_.tell_driver(in::PlayerStateChanged{player, context_.names[key_name], context_.names[value_name]});
  return true;
}

std::optional<std::string_view> Contents::state(PlayerId player, std::string_view key) const {
  const auto found = players_state_.find({player, key});
  if (found == players_state_.end() || !found->second) return std::nullopt;
  return context_.names[found->second];
}

void Contents::run(const cmd::ApplyPlayerState& command) {
  // A save from an earlier sitting may have players that this run has not.
  if (command.player.index() >= players_.count()) return;
  const auto [key, value] = write(command.player, command.key, command.value);
  context_.journal.emit(ev::PlayerStateApplied{players_.name(command.player), key, value});
}

void Contents::run(const cmd::ResetScene& command) {
  state_.erase(command.scene);
  context_.journal.emit(ev::SceneReset{command.scene});
  if (!context_.engine->is_in_memory(command.scene)) return;
  const std::int64_t objects = context_.world.scenes[command.scene].counts.objects;
  // The command does not say what it is for. A restart resets each scene once, in its main phase.
  const bool is_restarts =
      progress_.phase() == Phase::restart_main &&
      std::exchange(last_restart_[command.scene], progress_.phase_began()) != progress_.phase_began();
  const WorkKind work = is_restarts ? WorkKind::reset : WorkKind::restore;
  context_.hardware.frames.charge(command.scene, work, objects,
                                  objects * context_.hardware.platform.costs.reset);
}

void Contents::run(const cmd::ApplyState& command) {
  const StateEntry& entry = command.entry;
  const bool is_there = context_.engine->is_in_memory(entry.scene);
  // In a network game the attempt is a finding in itself.
  if (!is_there && !context_.is_networked) return;
  const Name key = context_.names.intern(entry.key), value = context_.names.intern(entry.value);
  if (is_there) state_[entry.scene][context_.names[key]] = value;
  context_.journal.emit(ev::StateApplied{entry.scene, key, value});
}

void Contents::run(const cmd::SaveRestored& command) {
  context_.journal.emit(ev::SaveRestored{command.request});
  for (const StateEntry& entry : command.entries) {
    const Name key = context_.names.intern(entry.key), value = context_.names.intern(entry.value);
    context_.journal.emit(ev::StateRestored{entry.scene, key, value});
  }
}

ObjectStatus Contents::object(ObjectId object) const {
  const Object& found = objects_[object];
  return {found.carrier ? SceneId{} : found.scene, found.carrier, static_cast<int>(found.owners.size())};
}

void Contents::put(ObjectId object, SceneId scene, PlayerId carrier) {
  if (scene) objects_[object].scene = scene;
  objects_[object].carrier = carrier;
  context_.journal.emit(ev::ObjectMoved{object, scene, carrier ? players_.name(carrier) : Name{}});
}

void Contents::move(ObjectId object, SceneId scene, PlayerId carrier) {
  const Name name = context_.names.intern(context_.world.objects[object].name);
  context_.journal.emit(
      ev::Acted{Action::move_object, carrier ? players_.name(carrier) : Name{}, name, scene, {}});
  put(object, scene, carrier);
  context_.tell_driver(in::ObjectMoved{object, scene});
}

void Contents::move_object(ObjectId object, SceneId scene) { move(object, scene, {}); }

bool Contents::pick_up(PlayerId player, ObjectId object) {
  const Object& found = objects_[object];
  if (context_.machine != host_machine) return false;
  if (players_.presence(player) != Presence::present || found.carrier || found.owners.empty()) return false;
  move(object, {}, player);
  return true;
}

bool Contents::drop(PlayerId player, ObjectId object) {
  if (objects_[object].carrier != player) return false;
  const SceneId here = players_.scene(player);
  move(object, here ? here : objects_[object].scene, {});
  return true;
}

void Contents::run(const cmd::SpawnObject& command) {
  const bool has_ground = !command.owner || context_.engine->is_in_memory(command.owner);
  if (!has_ground && !context_.is_networked) return;
  context_.journal.emit(ev::ObjectSpawned{command.object});
  if (has_ground) return objects_[command.object].owners.push_back(command.owner);
  context_.journal.emit(ev::ObjectDestroyed{command.object});  // it falls out of the world
}

void Contents::run(const cmd::AdoptObject& command) {
  std::vector<SceneId>& owners = objects_[command.object].owners;
  if (!owners.empty()) owners.front() = command.owner;
}

void Contents::run(const cmd::DestroyObject& command) {
  std::vector<SceneId>& owners = objects_[command.object].owners;
  if (owners.empty()) return;
  owners.erase(owners.begin());
  context_.journal.emit(ev::ObjectDestroyed{command.object});
}

void Contents::run(const cmd::RecallObject& command) { put(command.object, command.scene, {}); }

void Contents::scene_unloaded(SceneId scene) {
  if (!state_.empty()) state_.erase(scene);
  for (const ObjectId object : objects_.ids()) {
    for (auto gone = std::erase(objects_[object].owners, scene); gone > 0; --gone) {
      context_.journal.emit(ev::ObjectDestroyed{object});
    }
  }
}

}  // namespace levelsim
