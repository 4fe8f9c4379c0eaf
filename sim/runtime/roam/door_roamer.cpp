#include <set>

#include "sim/runtime/net/network.h"
#include "sim/runtime/roam/roamer.h"

namespace levelsim {
namespace {

// Volumes that the world has disabled, and that are switched together because they share scenes. With only
// one of a scene's volumes enabled, a player could come at the scene from a side that nothing watches.
struct Door {
  std::set<VolumeId> volumes;
  std::set<SceneId> scenes;
};

Door door_of(VolumeId first, const Atlas& atlas) {
  const World& world = atlas.world();
  Door door{.volumes = {first}};
  for (std::vector<VolumeId> left{first}; !left.empty();) {
    const Volume& volume = world.volumes[left.back()];
    left.pop_back();
    for (const SceneId scene : volume.scenes) {
      if (!door.scenes.insert(scene).second) continue;
      for (const VolumeId other : atlas.volumes(scene)) {
        if (!world.volumes[other].enabled && door.volumes.insert(other).second) left.push_back(other);
      }
    }
  }
  return door;
}

class DoorRoamer final : public Roamer {
 public:
  DoorRoamer(Simulation& simulation, const RoamOdds& odds, std::vector<RoamingPlayer> players,
             DoorCount doors)
      : Roamer(simulation, "roam.doors", odds),
        atlas_(simulation.setup().atlas),
        scenes_(simulation.scenes()),
        players_(std::move(players)),
        unlocked_(std::move(doors)) {}

  // What the scenario does after the roam may count on the doors being as it left them.
  void stop() override {
    Roamer::stop();
    for (const VolumeId first : opened_) lock(door_of(first, atlas_));
  }

 private:
  void take(RoamAction /*action*/, SceneId /*target*/) override {
    const std::vector<VolumeId>& disabled = atlas_.summary().disabled;
    const VolumeId volume = disabled[static_cast<std::size_t>(draw("door", std::ssize(disabled) - 1))];
    if (atlas_.world().volumes[volume].preview_only) return;
    const Door door = door_of(volume, atlas_);
    const VolumeId first = *door.volumes.begin();
    if (!opened_.contains(first) && !may_open(door)) return;
    opened_.insert(first);
    if (scenes_.is_enabled(first)) return lock(door);
    ++*unlocked_;
    for (const VolumeId each : door.volumes) scenes_.switch_volume(each, true);
  }

  // Volumes that the scenario has switched are its own. A locked scene that no volume shows is one that a
  // script shows, so enabling its volumes would let players into nothing.
  bool may_open(const Door& door) const {
    const auto is_switched = [&](VolumeId volume) { return scenes_.switched_volumes().contains(volume); };
    const auto is_showing = [&](VolumeId volume) { return shows(atlas_.world().volumes[volume].usage); };
    return std::ranges::none_of(door.volumes, is_switched) &&
           std::ranges::all_of(door.scenes, [&](SceneId scene) {
             return !scenes_.is_locked(scene) || !atlas_.world().scenes[scene].bounds ||
                    std::ranges::any_of(atlas_.volumes(scene), is_showing);
           });
  }

  // Roaming players who are on their way stop and choose again, since the way may lead through the door.
  void lock(const Door& door) {
    Network& network = simulation().network();
    if (!scenes_.is_enabled(*door.volumes.begin())) return;
    for (const MachineId machine : network.machines()) {
      for (const PlayerId player : network.look(machine).players().ids()) {
        if (keeps_open(network.look(machine), player, door)) return;
      }
    }
    for (const RoamingPlayer& roaming : players_) {
      Players& players = network.reach(roaming.machine).players();
      if (const PlayerId player = players.find(roaming.name)) players.stop(player);
    }
    for (const VolumeId volume : door.volumes) scenes_.switch_volume(volume, false);
  }

  // Whether the player is behind the door, or may get there without roaming having a say.
  bool keeps_open(Simulation& machine, PlayerId player, const Door& door) const {
    const Players& players = machine.players();
    if (players.presence(player) != Presence::present) return players.presence(player) == Presence::arriving;
    const std::string_view name = machine.names()[players.name(player)];
    if (players.is_walking(player) && std::ranges::count(players_, name, &RoamingPlayer::name) == 0)
      return true;
    const Place place = players.place(player);
    return std::ranges::any_of(
        atlas_.scenes_at({place.space, place.point - machine.progress().offset_of(place.space)}),
        [&](SceneId scene) { return door.scenes.contains(scene); });
  }

  const Atlas& atlas_;
  Scenes& scenes_;
  std::vector<RoamingPlayer> players_;
  DoorCount unlocked_;
  std::set<VolumeId> opened_;  // the first volume of each door that it has ever unlocked
};

}  // namespace

std::shared_ptr<Roamer> make_door_roamer(Simulation& simulation, const RoamOdds& odds,
                                         std::vector<RoamingPlayer> players, DoorCount doors) {
  return std::make_shared<DoorRoamer>(simulation, odds_of(RoamerKind::doors, odds), std::move(players),
                                      std::move(doors));
}

}  // namespace levelsim
