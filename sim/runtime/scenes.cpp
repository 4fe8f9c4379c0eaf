#include "sim/runtime/scenes.h"

#include "sim/runtime/net/network.h"

namespace levelsim {

Scenes::Scenes(Context& context, const Players& players, const Peers& peers)
    : context_(context), players_(players), peers_(peers) {
  cut_power();
}

bool Scenes::surrounds(PlayerId player) const {
  return !needs_.has(player) || std::ranges::all_of(needs_[player], [&](const Need& need) {
    const SceneState now = state(need.scene);
    if (now == SceneState::failed || now == SceneState::active) return true;
    return need.want != Want::active && context_.engine->is_in_memory(need.scene) &&
           now != SceneState::deactivating;
  });
}

void Scenes::need(std::string_view holder, SceneId scene, Want want, bool blocking) {
  if (!context_.accepts_work()) return;
  const Name name = context_.names.intern(holder);
  context_.journal.emit(
      ev::Acted{.action = want == Want::none ? Action::release : Action::need, .who = name, .scene = scene});
  const auto [entry, is_new] = script_numbers_.try_emplace(name, static_cast<std::uint32_t>(scripts_.size()));
  if (is_new) scripts_.push_back(name);
  context_.tell_driver(in::ScriptNeeds{entry->second, scene, want, blocking});
}

bool Scenes::is_enabled(VolumeId volume) const {
  const auto found = switched_.find(volume);
  return found == switched_.end() ? context_.world.volumes[volume].enabled : found->second;
}

bool Scenes::is_locked(SceneId scene) const {
  const Atlas& atlas = context_.setup.atlas;
  const std::span<const VolumeId> volumes = atlas.volumes(scene);
  const bool has_other_triggers =
      context_.world.scenes[scene].persistent || context_.world.streaming.radius.activate > 0 ||
      (!atlas.neighbours(scene).empty() && context_.world.streaming.neighbours.activate > 0);
  return !volumes.empty() && !has_other_triggers &&
         std::ranges::none_of(volumes, [&](VolumeId volume) { return is_enabled(volume); });
}

void Scenes::switch_volume(VolumeId volume, bool enabled) {
  if (is_enabled(volume) == enabled || !context_.accepts_work()) return;
  context_.journal.emit(ev::Acted{.action = enabled ? Action::enable_volume : Action::disable_volume,
                                  .on = context_.names.intern(context_.world.volumes[volume].name)});
  Network& network = *context_.network;
  for (const MachineId machine : network.machines())
    network.reach(machine).scenes().follow_switch(volume, enabled);
}

void Scenes::follow_switch(VolumeId volume, bool enabled) {
  if (is_enabled(volume) == enabled) return;
  switched_[volume] = enabled;
  disabled_ += enabled ? -1 : 1;
  context_.journal.emit(ev::VolumeSwitched{volume, enabled});
  context_.tell_driver(in::VolumeSwitched{volume, enabled});
}

bool Scenes::takes_failure(SceneId scene) {
  const auto found = failures_.find(scene);
  return found != failures_.end() && found->second-- > 0;
}

Name Scenes::name_of_holder(Holder holder) {
  switch (holder.kind) {
    case Holder::Kind::level: return context_.names.intern(context_.world.levels[LevelId(holder.index)].name);
    case Holder::Kind::script:
      return holder.index < scripts_.size() ? scripts_[holder.index]
                                            : context_.names.intern(name_of(holder.kind));
    case Holder::Kind::peer: return peers_.name(PeerId(holder.index));
    default: return context_.names.intern(name_of(holder.kind));
  }
}

void Scenes::run(const cmd::Need& command) {
  const bool is_player = command.holder.kind == Holder::Kind::player;
  const Name holder =
      is_player ? players_.name(PlayerId(command.holder.index)) : name_of_holder(command.holder);
  if (command.want == Want::none) {
    context_.journal.emit(ev::Released{command.scene, holder, command.holder.kind});
  } else {
    context_.journal.emit(ev::Needed{command.scene, holder, command.holder.kind, command.want});
  }
  if (!is_player) return;
  std::vector<Need>& needs = needs_.grow_to(PlayerId(command.holder.index));
  std::erase_if(needs, [&](const Need& need) { return need.scene == command.scene; });
  if (command.want != Want::none) needs.push_back({command.scene, command.want});
}

void Scenes::cut_power() {
  needs_ = {};
  switched_.clear();
  disabled_ = std::ssize(context_.setup.atlas.summary().disabled);
}

}  // namespace levelsim
