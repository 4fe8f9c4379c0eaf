// Players' comings and goings. Walking is in walking.cpp.

#include "sim/runtime/players.h"

#include <utility>

#include "sim/runtime/run.h"

namespace levelsim {

Place Players::place(PlayerId id) const {
  return {players_[id].space, players_[id].leg.at(context_.clock.now())};
}

SceneId Players::scene(PlayerId id) const {
  if (presence(id) != Presence::present) return {};
  const Place at = place(id);
  const std::vector<SceneId> scenes =
      context_.setup.atlas.scenes_at({at.space, at.point - progress_.offset_of(at.space)});
  return scenes.empty() ? SceneId{} : scenes.front();
}

Place Players::entrance() const {
  const Place authored = context_.setup.atlas.entrance(progress_.level());
  return {authored.space, authored.point + progress_.offset_of(authored.space)};
}

// Nothing if the destination lies in a level that is not the current one.
std::optional<Place> Players::locate(const Destination& destination, Place from) const {
  if (!destination.scene && !destination.point) return entrance();
  Place place = from;
  if (destination.scene) {
    const Scene& scene = context_.world.scenes[destination.scene];
    if (!scene.bounds) throw Misuse("scene '" + scene.name + "' has no bounds, so nobody can go there");
    place = {scene.space, scene.bounds->centre() + progress_.offset_of(scene.space)};
  }
  if (destination.point) {
    place.point = {destination.point->x, destination.point->y,
                   destination.keep_z ? place.point.z : destination.point->z};
  }
  if (context_.world.spaces[place.space].level != progress_.level()) return std::nullopt;
  return place;
}

void Players::act(Action action, PlayerId id, const Destination& to, std::optional<Place> place) {
  context_.journal.emit(
      ev::Acted{action, name(id), {}, to.scene, place ? std::optional(place->point) : std::nullopt});
}

void Players::refuse(Done done, Duration delay) {
  if (done) context_.scheduler.after(delay, [done = std::move(done)] { done(false); });
}

void Players::finish(PlayerId id, bool ok) {
  context_.scheduler.soon(std::exchange(players_[id].done, {}), ok);
}

PlayerId Players::find(std::string_view name) const {
  for (const PlayerId id : ids()) {
    if (context_.names[players_[id].name] == name) return id;
  }
  return {};
}

PlayerId Players::join(std::string_view name, const JoinOptions& options, Done done) {
  const Name interned = context_.names.intern(name);
  PlayerId id = find(name);
  if (id && presence(id) != Presence::gone) {
    throw Misuse("a player called '" + std::string(name) + "' has already joined");
  }
  if (options.speed && !(*options.speed > 0)) throw Misuse("a player's speed must be more than zero");
  // Throws now, in the caller's own call, if the destination can never be reached.
  locate(options.at, entrance());
  if (!id) id = players_.add({.name = interned});
  if (!context_.accepts_work()) return id;
  Player& player = players_[id];
  player.presence = Presence::waiting;
  player.speed = options.speed.value_or(context_.setup.players.speed);
  player.viewpoint = options.viewpoint.value_or(context_.setup.players.viewpoint);
  player.done = std::move(done);
  player.joining_at = options.at;
  player.came_from.reset();
  ++unplaced_;
  context_.journal.emit(ev::Acted{Action::join, interned, {}, options.at.scene, options.at.point});
  if (membership_) membership_(true);
  return id;
}

void Players::start_joins() {
  if (unplaced_ == 0) return;
  unplaced_ = 0;
  for (const PlayerId id : ids()) {
    if (presence(id) == Presence::waiting && progress_.phase() == Phase::ready && !context_.is_connecting) {
      const Place door = entrance();
      begin_arrival(id, locate(players_[id].joining_at, door).value_or(door), Arrival::join);
    }
  }
  unplaced_ = static_cast<int>(std::count_if(players_.begin(), players_.end(), [](const Player& player) {
    return player.presence == Presence::waiting || player.presence == Presence::arriving;
  }));
}

Time Players::oldest_arrival() const {
  Time oldest = never;
  if (unplaced_ == 0) return oldest;
  for (const Player& player : players_) {
    if (player.presence == Presence::arriving) oldest = std::min(oldest, player.arriving_since);
  }
  return oldest;
}

void Players::begin_arrival(PlayerId id, Place place, Arrival how) {
  Player& player = players_[id];
  if (player.presence != Presence::arriving) player.arriving_since = context_.clock.now();
  const bool is_new = player.presence != Presence::present;
  player.presence = Presence::arriving;
  player.arrival = how;
  player.space = place.space;
  player.leg = Leg::standing(place.point, context_.clock.now());
  player.route.clear();
  ++unplaced_;
  note_leg_ends();
  context_.journal.emit(ev::Arriving{player.name, how, place.space, place.point});
  context_.tell_driver(in::PlayerArriving{id, place, how});
  if (is_new && player.viewpoint != Point{}) {
    context_.journal.emit(ev::Viewpoint{player.name, player.viewpoint});
    context_.tell_driver(in::ViewpointMoved{id, player.viewpoint});
  }
}

void Players::travel(PlayerId id, const Destination& to, Arrival how, Done done) {
  Player& player = players_[id];
  const bool respawns = how == Arrival::respawn;
  // The dead may have been left behind in a level that is gone.
  const bool left_behind = context_.world.spaces[player.space].level != progress_.level();
  const std::optional<Place> target = locate(to, left_behind ? entrance() : place(id));
  if (!context_.accepts_work()) return;
  if (!target || player.presence != (respawns ? Presence::dead : Presence::present) ||
      progress_.phase() == Phase::boot) {
    return refuse(std::move(done));
  }
  act(respawns                   ? Action::respawn
      : how == Arrival::teleport ? Action::teleport
                                 : Action::fast_travel,
      id, to, target);
  finish(id, false);
  player.done = std::move(done);
  player.came_from = respawns ? std::nullopt : std::optional(place(id));
  player.diverted = false;
  begin_arrival(id, *target, how);
}

void Players::run(const cmd::MovePlayer& command) {
  Player& player = players_[command.player];
  if (player.presence == Presence::present) {
    finish(command.player, false);
    player.arrival = Arrival::carried;
  } else if (player.presence != Presence::arriving) {
    return;
  }
  player.came_from.reset();
  player.diverted = true;
  begin_arrival(command.player, command.place, player.arrival);
}

void Players::run(const cmd::Admit& command) {
  Player& player = players_[command.player];
  if (player.presence != Presence::arriving) return;
  player.presence = Presence::present;
  ++player.arrivals;
  if (player.arrival == Arrival::join) {
    context_.journal.emit(ev::Joined{player.name, player.space, player.leg.to});
  } else {
    context_.journal.emit(ev::Arrived{player.name, player.space, player.leg.to});
  }
  const bool only_wanted_in = player.arrival == Arrival::join || player.arrival == Arrival::respawn;
  finish(command.player, only_wanted_in || !player.diverted);
}

void Players::run(const cmd::TurnAway& command) {
  Player& player = players_[command.player];
  if (player.presence != Presence::arriving) return;
  // With nowhere to go back to, it tries again. If that never works, the arrival outlasts its limit.
  const Place next = player.came_from.value_or(place(command.player));
  player.diverted = player.diverted || player.came_from.has_value();
  player.came_from.reset();
  begin_arrival(command.player, next, player.arrival);
}

void Players::remove(PlayerId id, Presence presence) {
  Player& player = players_[id];
  if (departing_) departing_(id);
  if (player.presence == Presence::present || player.presence == Presence::arriving) {
    context_.tell_driver(in::PlayerLeft{id, presence == Presence::dead ? Departure::died : Departure::left});
  } else if (player.presence == Presence::dead) {
    context_.tell_driver(in::DeadPlayerLeft{id});
  }
  player.leg = Leg::standing(place(id).point, context_.clock.now());
  player.route.clear();
  player.presence = presence;
  note_leg_ends();
  finish(id, false);
}

void Players::die(PlayerId id) {
  const bool has_joined = presence(id) == Presence::present ||
                          (presence(id) == Presence::arriving && players_[id].arrival != Arrival::join);
  if (!has_joined) return;
  act(Action::die, id);
  remove(id, Presence::dead);
  context_.journal.emit(ev::Died{name(id)});
}

void Players::leave(PlayerId id) {
  if (presence(id) == Presence::gone) return;
  act(Action::leave, id);
  remove(id, Presence::gone);
  context_.journal.emit(ev::Left{name(id)});
  if (membership_) membership_(false);
}

void Players::drop_out() {
  for (const PlayerId id : ids()) {
    if (presence(id) == Presence::gone) continue;
    remove(id, Presence::gone);
    context_.journal.emit(ev::Left{name(id)});
  }
}

void Players::look(PlayerId id, Point offset) {
  Player& player = players_[id];
  player.viewpoint = offset;
  if (player.presence != Presence::present && player.presence != Presence::arriving) return;
  context_.journal.emit(ev::Acted{.action = Action::look, .who = player.name, .at = offset});
  context_.journal.emit(ev::Viewpoint{player.name, offset});
  context_.tell_driver(in::ViewpointMoved{id, offset});
}

// Whoever was in the game joins again at the entrance after the next boot.
void Players::cut_power() {
  for (const PlayerId id : ids()) {
    Player& player = players_[id];
    if (player.presence != Presence::present && player.presence != Presence::arriving) continue;
    if (player.presence == Presence::present || player.arrival != Arrival::join) {
      finish(id, false);
      player.joining_at = {};
    }
    player.leg = Leg::standing(place(id).point, context_.clock.now());
    player.route.clear();
    player.came_from.reset();
    player.presence = Presence::waiting;
    ++unplaced_;
  }
  note_leg_ends();
}

}  // namespace levelsim
