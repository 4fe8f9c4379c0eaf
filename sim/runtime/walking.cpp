// The part of Players that turns a destination into legs.

#include "sim/model/platform.h"
#include "sim/runtime/players.h"
#include "sim/runtime/run.h"

namespace levelsim {

// Last waypoint first.
std::vector<Waypoint> Players::plan_route(Place from, const Destination& destination, Place to) const {
  if (!destination.scene) return {{to}};
  const Atlas& atlas = context_.setup.atlas;
  const Point offset = progress_.offset_of(from.space);
  const Place start{from.space, from.point - offset};
  std::optional<std::vector<Waypoint>> route = atlas.route(start, destination.scene, to.point - offset);
  if (!route) {
    const std::vector<SceneId> here = atlas.scenes_at(start);
    if (here.empty() && from.space == to.space) return {{to}};
    const std::string origin =
        here.empty() ? "outside every scene" : "'" + context_.world.scenes[here.front()].name + "'";
    throw Misuse("there is no way on foot from " + origin + " to '" +
                 context_.world.scenes[destination.scene].name +
                 "': scenes must touch, be neighbours or share a portal");
  }
  for (Waypoint& waypoint : *route) waypoint.place.point = waypoint.place.point + offset;
  route->back().place = to;
  std::ranges::reverse(*route);
  return *std::move(route);
}

void Players::walk(PlayerId id, const Destination& to, bool sprint, Done done) {
  Player& player = players_[id];
  const Place from = place(id);
  const std::optional<Place> target = locate(to, from);
  // The delay keeps a task that walks in a loop from spinning while the run settles.
  if (context_.stage != RunStage::playing) return refuse(std::move(done), 1s);
  if (!target || player.presence != Presence::present) return refuse(std::move(done));
  player.route = plan_route(from, to, *target);
  act(sprint ? Action::sprint : Action::walk, id, to, target);
  finish(id, false);
  player.done = std::move(done);
  player.pace = sprint ? std::max(player.speed, context_.setup.players.sprint.value_or(0)) : player.speed;
  if (to.speed) player.pace = *to.speed;
  if (!context_.clock.is_paused()) start_leg(id);
  note_leg_ends();
}

void Players::move(PlayerId id, SpaceId space, const Leg& leg) {
  Player& player = players_[id];
  player.space = space;
  player.leg = leg;
  context_.journal.emit(ev::Moved{player.name, space, leg.from, leg.to, leg.end});
  context_.tell_driver(in::PlayerMoved{id, space, leg});
}

void Players::start_leg(PlayerId id) {
  Player& player = players_[id];
  Place from = place(id);
  // A route never ends with a jump.
  for (; player.route.back().jump; player.route.pop_back()) from = player.route.back().place;
  const Point to = player.route.back().place.point;
  const Time now = context_.clock.now();
  move(id, from.space,
       {from.point, to, now, now + std::max(scaled(1s, length(to - from.point) / player.pace), 1ns)});
}

void Players::halt(PlayerId id) {
  const Time now = context_.clock.now();
  if (players_[id].leg.end > now) move(id, players_[id].space, Leg::standing(place(id).point, now));
}

void Players::note_leg_ends() {
  next_leg_end_ = never;
  if (context_.clock.is_paused()) return;
  for (const Player& player : players_) {
    if (!player.route.empty()) next_leg_end_ = std::min(next_leg_end_, player.leg.end);
  }
}

void Players::advance() {
  const Time now = context_.clock.now();
  if (now < next_leg_end_) return;
  for (const PlayerId id : ids()) {
    Player& player = players_[id];
    if (player.route.empty() || player.leg.end > now) continue;
    player.route.pop_back();
    player.route.empty() ? finish(id, true) : start_leg(id);
  }
  note_leg_ends();
}

void Players::stop(PlayerId id) {
  if (!is_walking(id)) return;
  act(Action::stop, id);
  halt(id);
  players_[id].route.clear();
  note_leg_ends();
  finish(id, false);
}

void Players::stand_still() {
  for (const PlayerId id : ids()) {
    if (!is_walking(id)) continue;
    halt(id);
    players_[id].route.clear();
    finish(id, false);
  }
  note_leg_ends();
}

void Players::freeze() {
  for (const PlayerId id : ids()) {
    if (is_walking(id)) halt(id);
  }
  note_leg_ends();
}

void Players::thaw() {
  for (const PlayerId id : ids()) {
    if (is_walking(id)) start_leg(id);
  }
  note_leg_ends();
}

}  // namespace levelsim
