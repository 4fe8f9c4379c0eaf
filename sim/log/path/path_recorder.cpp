#include "sim/log/path/path_recorder.h"

#include <utility>

namespace levelsim::logs {
namespace {

double seconds_in(Duration duration) { return std::chrono::duration<double>(duration).count(); }

}  // namespace

void PathRecorder::on(const Event& event, const Names& names, bool is_implied) {
  path_.is_whole = path_.steps.size() < most_steps;
  if (!path_.is_whole) return;
  names_ = &names;
  machine_ = names[event.peer];
  // One machine's events may lag behind another's.
  now_ = std::max(now_, event.time);
  is_implied_ = is_implied;
  if (!first_) first_ = now_;
  if (event.peer && !path_.remote_players.contains(machine_)) path_.remote_players.emplace(machine_);
  std::visit([this](const auto& what) { read(what); }, event.what);
}

RecordedPath PathRecorder::finish() {
  for (auto& [who, walker] : walkers_) halt(who, walker, Walker::State::dead);
  add(Verb::finish);
  // A leg is known only once it is over.
  std::ranges::stable_sort(path_.steps, {}, &PathStep::time);
  for (PathStep& step : path_.steps) step.time -= first_.value_or(now_).time_since_epoch();
  return std::move(path_);
}

check::Levels& PathRecorder::levels() {
  const auto found = levels_.find(machine_);
  return (found != levels_.end() ? found : levels_.emplace(machine_, setup_.world).first)->second;
}

Place PathRecorder::authored(SpaceId space, Point placed) {
  return {space, placed - levels().offset(space).value_or(Point{})};
}

void PathRecorder::add(Verb verb, std::string_view name, std::optional<Place> place) {
  PathStep& step = path_.steps.emplace_back(PathStep{now_, verb, std::string(name)});
  if (!place) return;
  const World& world = setup_.world;
  step.at = place->point;
  step.level = world.spaces[place->space].level;
  if (verb == Verb::walk || (world.spaces.size() == 1 && verb != Verb::door)) return;
  if (const std::vector<SceneId> here = setup_.atlas.scenes_at(*place); !here.empty())
    step.scene = here.front();
  for (const SceneId scene : setup_.atlas.scenes_in(place->space)) {
    if (!step.scene && world.scenes[scene].bounds) step.scene = scene;
  }
}

// Players.

PathRecorder::Walker* PathRecorder::walker_of(Name who) {
  const auto found = walkers_.find((*names_)[who]);
  return found == walkers_.end() || found->second.machine != machine_ ? nullptr : &found->second;
}

void PathRecorder::add_leg(std::string_view who, SpaceId space, const Leg& leg) {
  if (leg.from == leg.to) return;
  add(Verb::walk, who, Place{space, leg.to});
  path_.steps.back().time = leg.start;
  path_.steps.back().speed = length(leg.to - leg.from) / seconds_in(leg.end - leg.start);
}

void PathRecorder::reach(std::string_view who, Walker& walker, Point point, Time time) {
  if (const std::optional<Leg> ended = walker.way->add(point, time)) add_leg(who, walker.space, *ended);
}

void PathRecorder::walk_announced(std::string_view who, Walker& walker) {
  if (const std::optional<Leg> leg = std::exchange(walker.announced, {})) {
    reach(who, walker, leg->at(now_), std::min(now_, leg->end));
  }
}

void PathRecorder::halt(std::string_view who, Walker& walker, Walker::State state) {
  walker.state = state;
  if (!walker.way) return;
  walk_announced(who, walker);
  add_leg(who, walker.space, walker.way->leg());
  walker.way.reset();
}

void PathRecorder::read(const ev::Arriving& e) {
  const std::string_view who = (*names_)[e.who];
  const Place place = authored(e.space, e.at);
  if (walkers_.emplace(who, Walker{std::string(machine_)}).second) return add(Verb::join, who, place);
  Walker* walker = walker_of(e.who);
  // A second arrival is the game's doing: the game has turned the player away, or carried it off.
  if (walker == nullptr || walker->state == Walker::State::arriving) return;
  const Walker::State before = walker->state;
  const bool is_carried =
      e.how == Arrival::carried || e.how == Arrival::join || before == Walker::State::carried;
  halt(who, *walker,
       is_carried && before != Walker::State::dead ? Walker::State::carried : Walker::State::arriving);
  if (walker->state == Walker::State::carried) return;
  add(before == Walker::State::dead   ? Verb::respawn
      : e.how == Arrival::fast_travel ? Verb::fast_travel
                                      : Verb::teleport,
      who, place);
}

void PathRecorder::land(Name name, Place place) {
  const std::string_view who = (*names_)[name];
  if (walkers_.emplace(who, Walker{std::string(machine_)}).second) add(Verb::join, who, place);
  Walker* walker = walker_of(name);
  if (walker == nullptr) return;
  const Walker::State before = walker->state;
  halt(who, *walker, Walker::State::standing);
  // The simulator carries players to the entrance, and a game may have put them elsewhere.
  const Place entrance = setup_.atlas.entrance(setup_.world.spaces[place.space].level);
  const bool is_elsewhere =
      entrance.space != place.space || length(entrance.point - place.point) > tolerance_;
  if (before == Walker::State::dead) add(Verb::respawn, who, place);
  if (before == Walker::State::standing || (before == Walker::State::carried && is_elsewhere))
    add(Verb::teleport, who, place);
  add(Verb::arrived, who);
  walker->space = place.space;
  walker->way.emplace(place.point, now_, tolerance_);
}

void PathRecorder::read(const ev::Moved& e) {
  constexpr double teleport_speeds = 10;  // times the world's top speed
  Walker* walker = walker_of(e.who);
  if (walker == nullptr || !walker->way) return;
  const std::string_view who = (*names_)[e.who];
  walk_announced(who, *walker);
  const Leg way = walker->way->leg();
  const Point from = authored(e.space, e.from).point, to = authored(e.space, e.to).point;
  // A position says where the player has got to since the last; a leg, where it goes from now on.
  const bool is_position = e.until <= now_ && from != to;
  const Point here = e.until <= now_ ? to : from;
  const double top_speed = setup_.players.sprint.value_or(setup_.players.speed);
  const double reach_of_a_walk =
      is_position
          ? teleport_speeds * top_speed * seconds_in(std::max(now_ - way.end, setup_.platform.frame.budget()))
          : 0;
  if (e.space != walker->space || length(here - way.to) > reach_of_a_walk + 2 * tolerance_) {
    jump(who, *walker, {e.space, here});
  }
  reach(who, *walker, here, now_);
  if (e.until > now_) walker->announced = Leg{from, to, now_, e.until};
}

void PathRecorder::jump(std::string_view who, Walker& walker, Place to) {
  const Atlas& atlas = setup_.atlas;
  const std::vector<SceneId> entered = atlas.scenes_at(to);
  SceneId through;
  for (const SceneId left : atlas.scenes_at({walker.space, walker.way->leg().to})) {
    for (const Link& link : atlas.links(left)) {
      if (link.jump && std::ranges::binary_search(entered, link.to)) through = link.to;
    }
  }
  halt(who, walker, Walker::State::standing);
  add(through ? Verb::door : Verb::teleport, who, to);
  if (through) path_.steps.back().scene = through;
  if (!through) add(Verb::arrived, who);
  walker.space = to.space;
  walker.way.emplace(to.point, now_, tolerance_);
}

void PathRecorder::read(const ev::Viewpoint& e) {
  if (walker_of(e.who) == nullptr) return;
  add(Verb::look, (*names_)[e.who]);
  path_.steps.back().at = e.offset;
}

// An implied death says only that a transition or a restart has carried the player off.
void PathRecorder::read(const ev::Died& e) {
  Walker* walker = walker_of(e.who);
  if (walker == nullptr) return;
  halt((*names_)[e.who], *walker, is_implied_ ? Walker::State::carried : Walker::State::dead);
  if (!is_implied_) add(Verb::die, (*names_)[e.who]);
}

void PathRecorder::read(const ev::Left& e) {
  const auto found = walkers_.find((*names_)[e.who]);
  // The host knows that a player has gone even if that player's own log just stops.
  if (found == walkers_.end() || (found->second.machine != machine_ && !machine_.empty())) return;
  halt(found->first, found->second, Walker::State::dead);
  add(Verb::leave, found->first);
  walkers_.erase(found);
}

void PathRecorder::read(const ev::Connected& e) {
  const std::string_view who = (*names_)[e.who];
  if (who != host_name && path_.remote_players.size() < most_steps) path_.remote_players.emplace(who);
}

// The game, as the host tells of it.

void PathRecorder::read(const ev::Requested& e) {
  const bool names_level = e.kind == RequestKind::transition && e.level;
  if (!machine_.empty() || (!names_level && e.kind != RequestKind::restart)) return;
  has_requests_ = true;
  if (names_level) return add(Verb::transition, setup_.world.levels[e.level].name);
  add(Verb::restart);
}

// In a log without requests, each request shows by its first phase.
void PathRecorder::read(const ev::PhaseBegan& e) {
  if (!machine_.empty()) return;
  const Phase before = std::exchange(phase_, e.phase);
  if (e.phase == Phase::ready) {
    add(Verb::ready);
    transition_began_.reset();
  }
  if (has_requests_) return;
  if (is_restart(e.phase) && (!is_restart(before) || e.phase < before)) add(Verb::restart);
  if (is_transition(e.phase) && (!is_transition(before) || e.phase < before)) transition_began_ = now_;
}

void PathRecorder::read(const ev::Placed& e) {
  levels().on(e);
  if (!machine_.empty() || !transition_began_) return;
  add(Verb::transition, setup_.world.levels[e.level].name);
  path_.steps.back().time = *std::exchange(transition_began_, {});
}

void PathRecorder::read(const ev::VolumeSwitched& e) {
  if (machine_.empty())
    add(e.enabled ? Verb::enable_volume : Verb::disable_volume, setup_.world.volumes[e.volume].name);
}

void PathRecorder::read(const ev::PowerCut& e) {
  levels().on(e);
  if (!machine_.empty()) return;
  for (auto& [who, walker] : walkers_) {
    if (walker.state != Walker::State::dead) halt(who, walker, Walker::State::carried);
  }
  add(Verb::power_cut);
}

std::optional<Leg> LegMerger::add(Point point, Time time) {
  if (time <= leg_.end) return std::nullopt;
  const auto velocity_to = [&](Point to) {
    return (to - leg_.from) * (1 / static_cast<double>((time - leg_.start).count()));
  };
  std::optional<Leg> ended;
  if (velocities_.nearest_to(velocity_to(point)) != velocity_to(point)) {
    ended = leg_;
    leg_ = Leg::standing(leg_.to, leg_.end);
    velocities_ = any_velocity;
  }
  const Point margin{tolerance_, tolerance_, tolerance_};
  velocities_ = {velocities_.nearest_to(velocity_to(point - margin)),
                 velocities_.nearest_to(velocity_to(point + margin))};
  leg_.to = point;
  leg_.end = time;
  return ended;
}

}  // namespace levelsim::logs
