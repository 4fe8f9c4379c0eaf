#include "sim/input/import/shared/layout.h"

#include <fmt/core.h>

#include <map>
#include <numeric>
#include <set>

namespace levelsim {
namespace {

// Negative for a gap.
double shared_length(const Box& a, const Box& b, int axis) {
  return std::min(a.max[axis], b.max[axis]) - std::max(a.min[axis], b.min[axis]);
}

double shared_area(const Box& a, const Box& b) {
  return std::max(shared_length(a, b, 0), 0.0) * std::max(shared_length(a, b, 1), 0.0);
}

double floor_area(const Box& box) { return shared_area(box, box); }

double to_thousandths(double value) { return std::round(value * 1000) / 1000 + 0.0; }

// Tiles lie side by side with at most a small gap or seam. Levels that were each built around the origin lie
// on top of one another.
ScenePairs pairs_of_tiles(const ImportedWorld& world) {
  constexpr double widest_gap = 0.1, most_overlap = 0.25;
  // Beyond this many at one point they are plainly not tiles, and comparing them all would be slow.
  constexpr std::ptrdiff_t most_at_origin = 16;
  const auto holds_origin = [](const ImportedScene& scene) {
    return contact_of(*scene.bounds, Box{}) != Contact::apart;
  };
  const bool crowded = std::ranges::count_if(world.scenes, holds_origin) > most_at_origin;
  std::vector<std::size_t> measured;
  std::vector<Box> reaches;
  for (std::size_t i = 0; i < world.scenes.size(); ++i) {
    if (world.scenes[i].bounds_assumed || (crowded && holds_origin(world.scenes[i]))) continue;
    const Box& box = *world.scenes[i].bounds;
    measured.push_back(i);
    reaches.push_back(box.grown(std::min(box.max.x - box.min.x, box.max.y - box.min.y) * widest_gap));
  }
  ScenePairs pairs;
  std::set<std::size_t> stacked;
  for (const auto& [first, second] : meeting_pairs(reaches, world.entry)) {
    std::size_t small = measured[first], large = measured[second];
    if (floor_area(*world.scenes[small].bounds) > floor_area(*world.scenes[large].bounds))
      std::swap(small, large);
    const Box &a = *world.scenes[small].bounds, &b = *world.scenes[large].bounds;
    if (shared_area(a, b) > most_overlap * floor_area(a)) stacked.insert(small);
    if (shared_area(a, b) > most_overlap * floor_area(b)) stacked.insert(large);
    if (shared_length(a, b, 0) > 0 || shared_length(a, b, 1) > 0) pairs.emplace_back(small, large);
  }
  std::erase_if(
      pairs, [&](const auto& pair) { return stacked.contains(pair.first) || stacked.contains(pair.second); });
  return pairs;
}

class SceneIslands {
 public:
  explicit SceneIslands(std::size_t scenes) : leader_(scenes) {
    std::iota(leader_.begin(), leader_.end(), 0);
  }

  // False if they were one island already.
  bool merge(std::size_t a, std::size_t b) {
    const std::size_t first = leader_of(a), second = leader_of(b);
    leader_[second] = first;
    return first != second;
  }

 private:
  std::size_t leader_of(std::size_t scene) {
    while (leader_[scene] != scene) scene = leader_[scene] = leader_[leader_[scene]];
    return scene;
  }

  std::vector<std::size_t> leader_;
};

// A scene's doors are spread along its longer side, so that passing through it takes time.
Point door_place(const Box& bounds, std::span<const std::size_t> far_sides, std::size_t far_side,
                 std::size_t here) {
  const int axis = bounds.max.x - bounds.min.x >= bounds.max.y - bounds.min.y ? 0 : 1;
  const auto rank = static_cast<double>(std::ranges::lower_bound(far_sides, far_side) - far_sides.begin());
  const double only = far_side > here ? 1 : 0;
  const double share = far_sides.size() == 1 ? only : rank / static_cast<double>(far_sides.size() - 1);
  Point place = bounds.centre();
  place[axis] = bounds.min[axis] + (bounds.max[axis] - bounds.min[axis]) * share;
  return bounds.nearest_to({to_thousandths(place.x), to_thousandths(place.y), to_thousandths(place.z)});
}

}  // namespace

Contact contact_of(const Box& a, const Box& b) {
  const double across = shared_length(a, b, 0), down = shared_length(a, b, 1);
  if (across < 0 || down < 0) return Contact::apart;
  if (across == 0 && down == 0) return Contact::corner;
  return across == 0 || down == 0 ? Contact::edge : Contact::overlap;
}

ScenePairs meeting_pairs(std::span<const Box> boxes, const std::string& file) {
  constexpr std::size_t most_pairs = 1'000'000;
  // Sweep along the axis that tells more of them apart.
  std::array<std::set<double>, 2> starts;
  for (const Box& box : boxes) {
    for (const int along : {0, 1}) starts[along].insert(box.min[along]);
  }
  const int axis = starts[0].size() >= starts[1].size() ? 0 : 1;
  std::vector<std::size_t> order(boxes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) { return boxes[index].min[axis]; });
  ScenePairs pairs;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const Box& box = boxes[order[i]];
    for (std::size_t j = i + 1; j < order.size() && boxes[order[j]].min[axis] <= box.max[axis]; ++j) {
      if (contact_of(box, boxes[order[j]]) != Contact::apart)
        pairs.emplace_back(std::minmax(order[i], order[j]));
    }
    if (pairs.size() > most_pairs) {
      throw InputError({file},
                       "over a million pairs of scenes overlap; give the scenes their true positions");
    }
  }
  return pairs;
}

ScenePairs touching_scenes(const ImportedWorld& world) {
  std::map<std::string_view, std::vector<std::size_t>> spaces;
  for (std::size_t i = 0; i < world.scenes.size(); ++i) {
    if (world.scenes[i].bounds) spaces[world.scenes[i].space].push_back(i);
  }
  ScenePairs pairs;
  for (const auto& [space, scenes] : spaces) {
    std::vector<Box> boxes;
    for (const std::size_t scene : scenes) boxes.push_back(*world.scenes[scene].bounds);
    for (const auto& [a, b] : meeting_pairs(boxes, world.entry)) {
      if (contact_of(boxes[a], boxes[b]) != Contact::corner) pairs.emplace_back(scenes[a], scenes[b]);
    }
  }
  return pairs;
}

void make_walkable(ImportedScene& scene, const ImportedWorld& world, bool flat) {
  constexpr double least_seconds = 0.5, assumed_seconds = 4;
  Box box = scene.bounds.value_or(Box{});
  for (int axis = 0; axis < (flat ? 2 : 3); ++axis) {
    if (box.max[axis] - box.min[axis] < world.speed * least_seconds) {
      // A floor has no height of its own, and one is enough to stand on.
      const double half = world.speed * (axis == 2 ? least_seconds : assumed_seconds) / 2;
      const double centre = (box.min[axis] + box.max[axis]) / 2;
      box.min[axis] = centre - half;
      box.max[axis] = centre + half;
      scene.bounds_assumed = scene.bounds_assumed || axis != 2;
    }
    box.min[axis] = to_thousandths(box.min[axis]);
    box.max[axis] = to_thousandths(box.max[axis]);
  }
  scene.bounds = flat ? Box::flat(box.min.x, box.min.y, box.max.x, box.max.y) : box;
}

void give_own_space(ImportedScene& scene) { scene.space = scene.name == "open" ? "open scene" : scene.name; }

ScenePairs arrange_in_spaces(ImportedWorld& world, bool flat) {
  for (ImportedScene& scene : world.scenes) make_walkable(scene, world, flat);
  if (world.scenes.size() == 1) return {};
  ScenePairs tiles = pairs_of_tiles(world);
  for (ImportedScene& scene : world.scenes) give_own_space(scene);
  for (const auto& [a, b] : tiles) world.scenes[a].space = world.scenes[b].space = "";
  world.assumptions.push_back(
      {"space", tiles.empty()
                    ? "each scene has coordinates of its own"
                    : "scenes that lie side by side are one world; each other has coordinates of its own"});
  return tiles;
}

void join_scenes(const SceneJoins& joins, ImportedWorld& world) {
  std::vector<ImportedScene>& scenes = world.scenes;
  std::vector<std::set<std::size_t>> neighbours(scenes.size());
  std::vector<std::vector<std::size_t>> doors(scenes.size());
  SceneIslands islands(scenes.size());
  const auto join = [&](std::size_t a, std::size_t b, bool by_door) {
    if (a == b || !neighbours[a].insert(b).second) return;
    neighbours[b].insert(a);
    islands.merge(a, b);
    if (!by_door || !scenes[a].bounds || !scenes[b].bounds) return;
    doors[a].push_back(b);
    doors[b].push_back(a);
  };
  for (const auto& [a, b] : joins.adjacent) join(a, b, false);
  for (const auto& [a, b] : joins.links) join(a, b, true);
  std::set<std::pair<std::size_t, std::size_t>> invented;
  std::optional<std::size_t> previous;
  for (std::size_t i = 0; joins.join_the_rest && i < scenes.size(); ++i) {
    if (!scenes[i].bounds) continue;
    if (previous && islands.merge(*previous, i)) invented.emplace(*previous, i);
    previous = i;
  }
  for (const auto& [a, b] : invented) join(a, b, true);
  for (std::vector<std::size_t>& far_sides : doors) std::ranges::sort(far_sides);

  for (std::size_t a = 0; a < scenes.size(); ++a) {
    for (const std::size_t b : neighbours[a]) scenes[a].neighbours.push_back(scenes[b].name);
    for (const std::size_t b : doors[a]) {
      if (b < a) continue;
      world.doors.push_back({.ends = {{{a, door_place(*scenes[a].bounds, doors[a], b, a)},
                                       {b, door_place(*scenes[b].bounds, doors[b], a, b)}}},
                             .assumed = invented.contains({a, b})});
    }
  }
  if (!world.doors.empty())
    world.assumptions.push_back({"portals", "doors are spread along each scene's longer side"});
  if (invented.empty()) return;
  world.assumptions.push_back(
      {"neighbours", fmt::format("scenes that no link joins follow one another in order ({} of {} doors)",
                                 invented.size(), world.doors.size())});
}

}  // namespace levelsim
