#include "sim/analysis/facts/gate_walk.h"

#include <set>

namespace levelsim::analysis {
namespace {

// Dijkstra's search over places and gate states. A scene without gates counts as one place.
class BypassSearch {
 public:
  BypassSearch(const Atlas& atlas, const Doors& doors, SceneId goal, std::span<const SwitcherId> switchers)
      : atlas_(atlas), world_(atlas.world()), doors_(doors), goal_(goal), follower_(atlas, goal) {
    for (const SwitcherId id : switchers) {
      for (const Shape& gate : world_.switchers[id].gates) add_corners(world_.switchers[id].space, gate);
    }
  }

  std::vector<Bypass> run() {
    constexpr std::size_t most_visits = 200'000;
    const Place entrance = atlas_.entrance(world_.level_around(goal_));
    for (const SceneId scene : atlas_.scenes_at(entrance)) {
      Visit first{{scene, entrance.point}, follower_.initial_state(world_.level_around(goal_))};
      follower_.arrive(first.state, entrance);
      open_.emplace(0, first);
    }
    while (!open_.empty() && visits_.size() < most_visits) {
      const Visit visit = open_.extract(open_.begin()).mapped();
      if (!seen_.insert(key_of(visit)).second) continue;
      visits_.push_back(visit);
      go_on_from(visit);
    }
    return std::move(bypasses_);
  }

 private:
  struct Visit {
    Bypass::Stop stop;
    GateState state;
    double walked = 0;
    std::optional<std::size_t> previous;
  };
  using Key = std::tuple<SceneId, double, double, double, bool, std::map<SwitcherId, std::uint32_t>>;

  // A way round a gate bends just outside its corners, or keeps to the walls.
  void add_corners(SpaceId space, const Shape& gate) {
    constexpr std::size_t most_polygon_corners = 32;
    const Box extent = bounds_of(gate);
    std::vector<Point> corners{
        extent.min, extent.max, {extent.min.x, extent.max.y}, {extent.max.x, extent.min.y}};
    const auto* polygon = std::get_if<Polygon>(&gate);
    if (polygon != nullptr && polygon->corners.size() <= most_polygon_corners) corners = polygon->corners;
    const double margin = std::min(extent.max.x - extent.min.x, extent.max.y - extent.min.y) / 1024;
    for (const SceneId id : atlas_.scenes_in(space)) {
      const std::optional<Box>& bounds = world_.scenes[id].bounds;
      if (!bounds || !touches(*bounds, extent)) continue;
      const Box floor = clear_of_walls(*bounds);
      std::vector<Point>& points = corners_[id];
      for (const Point corner : corners) {
        for (const Point offset : {Point{margin, margin}, Point{margin, -margin}, Point{-margin, margin},
                                   Point{-margin, -margin}}) {
          const Point point =
              floor.nearest_to({corner.x + offset.x, corner.y + offset.y, bounds->centre().z});
          if (!contains(gate, point) && std::ranges::count(points, point) == 0) points.push_back(point);
        }
      }
    }
  }

  Key key_of(const Visit& visit) const {
    const Point at = corners_.contains(visit.stop.scene) ? visit.stop.at : Point{};
    return {visit.stop.scene, at.x, at.y, at.z, visit.state.needs(goal_), visit.state.last_sides};
  }

  Visit walked_to(const Visit& visit, Point to) {
    const Bypass::Stop& from = visit.stop;
    Visit next{{from.scene, to}, visit.state, visit.walked + length(to - from.at), visits_.size() - 1};
    if (corners_.contains(from.scene))
      follower_.walk(next.state, {world_.scenes[from.scene].space, from.at}, to);
    return next;
  }

  void offer(const Visit& visit) {
    if (!seen_.contains(key_of(visit))) open_.emplace(visit.walked, visit);
  }

  void note_bypass(const Visit& at_door) {
    if (!bypassed_from_.insert(at_door.stop.scene).second) return;
    Bypass& bypass = bypasses_.emplace_back(Bypass{goal_, {at_door.stop}});
    for (auto index = at_door.previous; index; index = visits_[*index].previous)
      bypass.way.push_back(visits_[*index].stop);
    std::ranges::reverse(bypass.way);
  }

  void go_through(const Visit& visit, SceneId into, const Door& door) {
    const SpaceId space = world_.scenes[into].space;
    const bool meets_gates = corners_.contains(into) || corners_.contains(door.from);
    for (const Point at : door.landmarks()) {
      const Visit at_door = walked_to(visit, at);
      Visit next = at_door;
      next.stop = {into, at + door.inward};
      if (meets_gates) {
        door.jump ? follower_.arrive(next.state, {space, next.stop.at})
                  : follower_.walk(next.state, {space, at}, next.stop.at);
      }
      if (into == goal_ && !at_door.state.needs(goal_)) note_bypass(at_door);
      offer(next);
      if (door.jump || !meets_gates) break;
    }
  }

  void go_on_from(const Visit& visit) {
    const SceneId here = visit.stop.scene;
    if (const auto corners = corners_.find(here); corners != corners_.end()) {
      for (const Point corner : corners->second) offer(walked_to(visit, corner));
    }
    for (const Link& link : atlas_.links(here)) {
      for (const Door& door : doors_[link.to]) {
        if (door.from == here) go_through(visit, link.to, door);
      }
    }
  }

  const Atlas& atlas_;
  const World& world_;
  const Doors& doors_;
  SceneId goal_;
  GateFollower follower_;
  std::map<SceneId, std::vector<Point>> corners_;  // of each scene that a gate touches
  std::multimap<double, Visit> open_;
  std::set<Key> seen_;
  std::vector<Visit> visits_;
  std::set<SceneId> bypassed_from_;
  std::vector<Bypass> bypasses_;
};

}  // namespace

void GateFollower::enter(GateState& state, std::uint32_t region) const {
  const Gate gate = Gate::of_region(region);
  if (only_ && atlas_.world().switchers[gate.switcher].scene != only_) return;
  state.switchers.enter(atlas_.world(), gate);
  state.last_sides[gate.switcher] = gate.side;
}

void GateFollower::arrive(GateState& state, Place place) {
  atlas_.trace(Layer::gates, place.space, Leg::standing(place.point, {}), trace_);
  for (const std::uint32_t gate : trace_.inside) enter(state, gate);
}

void GateFollower::walk(GateState& state, Place from, Point to) {
  atlas_.trace(Layer::gates, from.space, slow_leg(from.point, to), trace_);
  for (const Crossing& crossing : trace_.crossings) {
    if (crossing.inside) enter(state, crossing.region);
  }
}

GateState GateFollower::walk_to(SceneId scene, Point to) {
  if (atlas_.is_empty(Layer::gates)) return {};
  GateState state = initial_state(atlas_.world().level_around(scene));
  Place at = atlas_.entrance(atlas_.world().level_around(scene));
  arrive(state, at);
  for (const Waypoint& waypoint : atlas_.route(at, scene, to).value_or(std::vector<Waypoint>{})) {
    waypoint.jump ? arrive(state, waypoint.place) : walk(state, at, waypoint.place.point);
    at = waypoint.place;
  }
  return state;
}

std::vector<Bypass> find_bypasses(const Atlas& atlas, const Doors& doors, SceneId scene,
                                  std::span<const SwitcherId> switchers) {
  if (switchers.empty() || doors[scene].empty()) return {};
  return BypassSearch(atlas, doors, scene, switchers).run();
}

}  // namespace levelsim::analysis
