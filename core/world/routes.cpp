// The part of the atlas that knows how to walk from scene to scene.

#include <functional>
#include <map>
#include <queue>

#include "world/region_index.h"

namespace levelsim {
namespace {

// Keeps a route off the walls, where rounding would decide which scene a player stands in.
Point just_inside(const Box& box, Point point) {
  for (int axis = 0; axis < (box.is_flat() ? 2 : 3); ++axis) {
    const double margin = (box.max[axis] - box.min[axis]) / 1024;
    point[axis] = std::clamp(point[axis], box.min[axis] + margin, box.max[axis] - margin);
  }
  return point;
}

// Inverted along any axis on which the boxes lie apart.
Box overlap_of(const Box& a, const Box& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y), std::max(a.min.z, b.min.z)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y), std::min(a.max.z, b.max.z)}};
}

bool meet(const Box& a, const Box& b) {
  const Box overlap = overlap_of(a, b);
  return overlap.min.x <= overlap.max.x && overlap.min.y <= overlap.max.y && overlap.min.z <= overlap.max.z;
}

// A shared face will do; a corner or an edge leaves no room to pass.
bool passable(const Box& a, const Box& b) {
  const Box overlap = overlap_of(a, b);
  int thin_axes = 0;
  for (int axis = 0; axis < 3; ++axis) thin_axes += overlap.min[axis] == overlap.max[axis] ? 1 : 0;
  return meet(a, b) && thin_axes <= 1;
}

Link link_between(const Box& from, SceneId to, const Box& to_bounds, bool jump) {
  const Point door = overlap_of(from, to_bounds).centre();
  return {to, just_inside(from, door), just_inside(to_bounds, door), jump};
}

}  // namespace

void Atlas::link_scenes() {
  for (const Portal& portal : world_.portals) {
    for (const std::size_t side : {0U, 1U}) {
      const Portal::End &near = portal.ends[side], &far = portal.ends[1 - side];
      links_[near.scene].push_back({far.scene, just_inside(*world_.scenes[near.scene].bounds, near.at),
                                    just_inside(*world_.scenes[far.scene].bounds, far.at), true});
    }
  }
  for (const SceneId id : world_.scenes.ids()) {
    const Scene& scene = world_.scenes[id];
    if (!scene.bounds) continue;
    std::vector<Link>& links = links_[id];
    indices_->of(Layer::ground, scene.space)
        .search([&](const Box& box) { return meet(box, *scene.bounds); },
                [&](std::uint32_t other, const Shape& shape) {
                  if (other == id.index() || !passable(*scene.bounds, bounds_of(shape))) return;
                  links.push_back(link_between(*scene.bounds, SceneId(other), bounds_of(shape), false));
                });
    for (const SceneId other : neighbours_[id]) {
      const std::optional<Box>& bounds = world_.scenes[other].bounds;
      const bool linked = std::ranges::any_of(links, [&](const Link& link) { return link.to == other; });
      if (bounds && !linked) links.push_back(link_between(*scene.bounds, other, *bounds, true));
    }
    // Only a transition leads from one level to another.
    std::erase_if(links,
                  [&](const Link& link) { return world_.level_around(link.to) != world_.level_around(id); });
    std::stable_sort(links.begin(), links.end(), [](const Link& a, const Link& b) { return a.to < b.to; });
  }
}

void Atlas::group_islands() {
  islands_.emplace_back();  // for scenes without bounds
  island_of_ = Table<SceneId, std::uint32_t>(world_.scenes.size());
  for (const SceneId first : world_.scenes.ids()) {
    if (island_of_[first] != 0 || !world_.scenes[first].bounds) continue;
    const auto number = static_cast<std::uint32_t>(islands_.size());
    std::vector<SceneId>& island = islands_.emplace_back(1, first);
    island_of_[first] = number;
    for (std::size_t i = 0; i < island.size(); ++i) {
      for (const Link& link : links_[island[i]]) {
        if (island_of_[link.to] == number) continue;
        island_of_[link.to] = number;
        island.push_back(link.to);
      }
    }
    std::sort(island.begin(), island.end());
  }
}

std::span<const SceneId> Atlas::reachable_from(SceneId scene) const { return islands_[island_of_[scene]]; }

// A* over scenes, each entered once by the best door found first. Memory follows the search, not the world.
std::optional<std::vector<Waypoint>> Atlas::route(Place from, SceneId goal, Point to) const {
  struct Visit {
    SceneId scene;
    const Link* link;  // that led here
    std::size_t previous;
    double walked;
  };
  const SpaceId goal_space = world_.scenes[goal].space;
  std::vector<Visit> visits;
  using Candidate = std::pair<double, std::size_t>;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> open;
  std::map<SceneId, double> best;
  const auto offer = [&](const Visit& visit, Point at) {
    const double estimate =
        visit.walked + (world_.scenes[visit.scene].space == goal_space ? length(to - at) : 0);
    const auto [known, is_new] = best.try_emplace(visit.scene, estimate);
    if (!is_new && known->second <= estimate) return;
    known->second = estimate;
    open.emplace(estimate, visits.size());
    visits.push_back(visit);
  };
  for (const SceneId scene : scenes_at(from)) {
    if (island_of_[scene] == island_of_[goal]) offer({scene, nullptr, 0, 0}, from.point);
  }
  while (!open.empty()) {
    const auto [estimate, index] = open.top();
    open.pop();
    const Visit visit = visits[index];
    if (best[visit.scene] != estimate) continue;
    best[visit.scene] = -1;
    if (visit.scene == goal) {
      std::vector<Waypoint> way{{{goal_space, to}}};
      for (const Visit* step = &visit; step->link != nullptr; step = &visits[step->previous]) {
        way.push_back({{world_.scenes[step->scene].space, step->link->entry}, step->link->jump});
        way.push_back({{world_.scenes[visits[step->previous].scene].space, step->link->exit}});
      }
      std::ranges::reverse(way);
      return way;
    }
    const Point at = visit.link != nullptr ? visit.link->entry : from.point;
    for (const Link& link : links_[visit.scene]) {
      offer({link.to, &link, index, visit.walked + length(link.exit - at)}, link.entry);
    }
  }
  return std::nullopt;
}

}  // namespace levelsim
