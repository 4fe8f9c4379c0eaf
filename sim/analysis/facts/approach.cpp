#include "sim/analysis/facts/approach.h"

#include <set>

namespace levelsim::analysis {
namespace {

// Directions towards points on the edge of a square, so that no sine is needed.
const std::vector<Point>& level_directions() {
  static const std::vector<Point> directions = [] {
    std::vector<Point> all;
    for (int step = -4; step < 4; ++step) {
      const double k = step;
      for (const Point way : {Point{4, k}, Point{-k, 4}, Point{-4, -k}, Point{k, -4}})
        all.push_back(way * (1 / length(way)));
    }
    return all;
  }();
  return directions;
}

}  // namespace

Approaches::Approaches(const Setup& setup, const Doors& doors, SceneId scene, std::vector<Zone> zones,
                       std::span<const SwitcherId> gates)
    : setup_(setup), doors_(doors), scene_(scene), zones_(std::move(zones)) {
  for (const SwitcherId id : gates) {
    const Switcher& switcher = setup.world.switchers[id];
    gates_.push_back({{Trigger::Kind::gates, id.index()}, switcher.space, switcher.gates[1]});
  }
}

// Leaves in `cuts_` the fractions between which nothing changes, in order from 0 to 1.
void Approaches::cut_line(SpaceId space, Point from, Point to) {
  cuts_ = {0, 1};
  const Box line = Box{from, from}.joined({to, to});
  for (const std::vector<Zone>* zones : {&zones_, &gates_}) {
    for (const Zone& zone : *zones) {
      if (zone.space == space && zone.want >= want_ && touches(zone.extent, line))
        append_boundaries(zone.shape, from + zone.offset, to + zone.offset, cuts_);
    }
  }
  append_boundaries(*setup_.world.scenes[scene_].bounds, from, to, cuts_);
  std::erase_if(cuts_, [](double cut) { return cut < 0 || cut > 1; });
  std::ranges::sort(cuts_);
  cuts_.erase(std::unique(cuts_.begin(), cuts_.end(), [](double a, double b) { return b - a < 1e-9; }),
              cuts_.end());
}

// Points of the door: some evenly spaced, and one in each stretch between two zones' edges.
std::vector<Point> Approaches::points_along(const Door& door) {
  if (door.jump) return {door.one_end};
  std::vector<Point> points;
  for (const double fraction : {0.5, 0.0, 0.25, 0.75, 1.0}) points.push_back(door.at(fraction));
  cut_line(setup_.world.scenes[door.from].space, door.one_end, door.other_end);
  for (std::size_t i = 1; cuts_.size() > 2 && i < cuts_.size(); ++i)
    points.push_back(door.at((cuts_[i - 1] + cuts_[i]) / 2));
  return points;
}

Trigger Approaches::trigger_at(Place place) const {
  const auto zone =
      std::ranges::find_if(zones_, [&](const Zone& each) { return each.want >= want_ && each.holds(place); });
  return zone == zones_.end() ? Trigger{} : zone->trigger;
}

bool Approaches::step(Walker& walker, Place place) const {
  if (walker.gated) {
    const auto gate = std::ranges::find_if(gates_, [&](const Zone& each) { return each.holds(place); });
    walker.gated = gate != gates_.end() || !walker.in_gate;
    walker.in_gate = gate != gates_.end();
    if (walker.in_gate) walker.trigger = gate->trigger;
    if (walker.gated) return true;
  }
  const Trigger trigger = trigger_at(place);
  if (trigger) walker.trigger = trigger;
  return static_cast<bool>(trigger);
}

bool Approaches::stays_on_ground(SpaceId space, Point from, Point to) {
  setup_.atlas.trace(Layer::ground, space, slow_leg(from, to), trace_);
  std::size_t floors = trace_.inside.size();
  for (const Crossing& crossing : trace_.crossings) {
    floors = crossing.inside ? floors + 1 : floors - 1;
    if (floors == 0) return false;
  }
  return true;
}

void Approaches::offer(const Approach& approach) {
  if (approach.lead >= limit_) return;
  best_ = approach;
  limit_ = approach.lead;
}

bool Approaches::walk(Walker& walker, Point to) {
  const Scene& goal = setup_.world.scenes[scene_];
  const SpaceId space = setup_.world.scenes[walker.scene].space;
  const Point from = walker.at, way = to - from;
  cut_line(space, from, to);
  for (std::size_t i = 1; i < cuts_.size(); ++i) {
    const double edge = cuts_[i - 1], half = (cuts_[i] - edge) / 2;
    const Point middle = from + way * (edge + half);
    if (space == goal.space && goal.bounds->contains(middle)) return false;
    if (step(walker, {space, middle})) continue;
    const double hair = std::min(half, 1e-4);
    const Point outside = from + way * (edge + hair), inside = from + way * std::max(edge - hair, 0.0);
    if (stays_on_ground(space, from, outside))
      offer({walker.walked + length(way) * edge,
             walker.trigger,
             {space, outside},
             {space, inside},
             walker.door});
    return false;
  }
  walker.walked += length(way);
  walker.at = to;
  return true;
}

void Approaches::look_around(const Walker& walker, bool up_and_down) {
  const auto look = [&](Point direction) {
    Walker probe = walker;
    if (limit_ > walker.walked) walk(probe, walker.at + direction * (limit_ - walker.walked));
  };
  for (const Point direction : level_directions()) look(direction);
  if (!up_and_down) return;
  look({0, 0, 1});
  look({0, 0, -1});
}

std::optional<Approach> Approaches::shortest(const Door& door, Want want, double limit) {
  constexpr std::size_t most_landmarks = 2000;
  const World& world = setup_.world;
  want_ = want;
  limit_ = limit;
  best_.reset();

  std::multimap<double, Walker> open;
  // The walker has come backwards through `through`, from the place `inside`.
  const auto emerge = [&](Walker walker, const Door& through, Point at, Place inside) {
    const Place outside{world.scenes[through.from].space, at};
    walker.scene = through.from;
    walker.at = at;
    if (step(walker, outside)) {
      open.emplace(walker.walked, walker);
    } else {
      offer({walker.walked, walker.trigger, outside, inside, walker.door});
    }
  };
  for (const Point at : points_along(door)) {
    const Place inside{world.scenes[scene_].space, at + door.inward};
    emerge({.door = at, .trigger = door.jump ? Trigger{} : trigger_at(inside), .gated = !gates_.empty()},
           door, at, inside);
  }

  std::set<std::tuple<SceneId, double, double, double, bool>> seen;
  while (!open.empty() && open.begin()->first < limit_ && seen.size() < most_landmarks) {
    const Walker walker = open.extract(open.begin()).mapped();
    if (!seen.emplace(walker.scene, walker.at.x, walker.at.y, walker.at.z, walker.gated).second) continue;
    // Players leave the ground's height only where a door lies in a floor.
    look_around(walker, walker.walked == 0 && !door.jump && door.inward.z != 0);
    for (const Door& earlier : doors_[walker.scene]) {
      if (earlier.from == scene_) continue;
      for (const Point at : earlier.landmarks()) {
        Walker onward = walker;
        const Point inside = at + earlier.inward;
        if (walker.walked + length(inside - walker.at) < limit_ && walk(onward, inside))
          emerge(onward, earlier, at, {world.scenes[walker.scene].space, inside});
        if (earlier.jump) break;
      }
    }
  }
  return best_;
}

}  // namespace levelsim::analysis
