#include "sim/import/shared/layout.h"

#include <fmt/core.h>

#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "sim/import/shared/connected_sets.h"
#include "sim/import/shared/extent.h"
#include "sim/import/shared/names.h"

namespace levelsim {
namespace {

// Negative for a gap.
double shared_length(const Box& a, const Box& b, int axis) {
  return std::min(a.max[axis], b.max[axis]) - std::max(a.min[axis], b.min[axis]);
}

double floor_area(const Box& box) { return shared_area(box, box); }

// A scene's doors are spread along its longer side, so that passing through it takes time.
Point door_place(const Box& bounds, std::span<const SceneId> far_sides, SceneId far_side, SceneId here) {
  const int axis = bounds.max.x - bounds.min.x >= bounds.max.y - bounds.min.y ? 0 : 1;
  const auto rank = static_cast<double>(std::ranges::lower_bound(far_sides, far_side) - far_sides.begin());
  const double only = far_side > here ? 1 : 0;
  const double share = far_sides.size() == 1 ? only : rank / static_cast<double>(far_sides.size() - 1);
  Point place = bounds.centre();
  place[axis] = bounds.min[axis] + (bounds.max[axis] - bounds.min[axis]) * share;
  return bounds.nearest_to(to_thousandths(place));
}

// One portal for each pair of `doors`, which lists the far sides of each scene's doors.
void add_portals(Table<SceneId, std::vector<SceneId>> doors, const SceneJoins& joins,
                 const std::set<std::pair<SceneId, SceneId>>& invented, ImportedWorld& imported) {
  World& world = imported.world;
  for (std::vector<SceneId>& far_sides : doors) std::sort(far_sides.begin(), far_sides.end());
  bool any_spread = false;
  const auto end_in = [&](SceneId here, SceneId far_side) {
    const Box& bounds = *world.scenes[here].bounds;
    if (const auto stated = joins.door_places.find({here, far_side}); stated != joins.door_places.end())
      return Portal::End{here, bounds.nearest_to(stated->second)};
    any_spread = true;
    return Portal::End{here, door_place(bounds, doors[here], far_side, here)};
  };
  std::vector<std::string> names;
  for (const SceneId a : world.scenes.ids()) {
    for (const SceneId b : doors[a]) {
      if (b < a) continue;
      if (invented.contains({a, b})) imported.assumed_portals.insert(world.portals.size());
      world.portals.push_back({.ends = {end_in(a, b), end_in(b, a)}});
      names.push_back(world.scenes[a].name + " to " + world.scenes[b].name);
    }
  }
  names = unique_names(std::move(names));
  for (std::size_t i = 0; i < names.size(); ++i) world.portals[i].name = std::move(names[i]);
  if (!any_spread) return;
  imported.assumptions.push_back(
      {"portals", "doors whose place the project does not give are spread along their scene's longer side"});
}

}  // namespace

double shared_area(const Box& a, const Box& b) {
  return std::max(shared_length(a, b, 0), 0.0) * std::max(shared_length(a, b, 1), 0.0);
}

Contact contact_of(const Box& a, const Box& b) {
  const double across = shared_length(a, b, 0), down = shared_length(a, b, 1);
  if (across < 0 || down < 0) return Contact::apart;
  if (across == 0 && down == 0) return Contact::corner;
  return across == 0 || down == 0 ? Contact::edge : Contact::overlap;
}

IndexPairs meeting_pairs(std::span<const Box> boxes, const std::string& file) {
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
  IndexPairs pairs;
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

ScenePairs touching_scenes(const ImportedWorld& imported) {
  std::map<SpaceId, std::vector<SceneId>> spaces;
  for (const SceneId id : imported.world.scenes.ids()) {
    if (const Scene& scene = imported.world.scenes[id]; scene.bounds) spaces[scene.space].push_back(id);
  }
  ScenePairs pairs;
  for (const auto& [space, scenes] : spaces) {
    std::vector<Box> boxes;
    for (const SceneId scene : scenes) boxes.push_back(*imported.world.scenes[scene].bounds);
    for (const auto& [a, b] : meeting_pairs(boxes, imported.entry)) {
      if (contact_of(boxes[a], boxes[b]) != Contact::corner) pairs.emplace_back(scenes[a], scenes[b]);
    }
  }
  return pairs;
}

IndexPairs side_by_side_pairs(std::span<const Box> boxes, const std::string& file) {
  constexpr double widest_gap = 0.1, most_overlap = 0.25;
  // Beyond this many at one point they are plainly not tiles, and comparing them all would be slow.
  constexpr std::ptrdiff_t most_at_origin = 16;
  const auto holds_origin = [](const Box& box) { return contact_of(box, Box{}) != Contact::apart; };
  const bool crowded = std::ranges::count_if(boxes, holds_origin) > most_at_origin;
  std::vector<std::size_t> compared;
  std::vector<Box> reaches;
  for (std::size_t index = 0; index < boxes.size(); ++index) {
    const Box& box = boxes[index];
    if (crowded && holds_origin(box)) continue;
    compared.push_back(index);
    reaches.push_back(box.grown(std::min(box.max.x - box.min.x, box.max.y - box.min.y) * widest_gap));
  }
  IndexPairs pairs;
  std::set<std::size_t> stacked;
  for (const auto& [first, second] : meeting_pairs(reaches, file)) {
    const Box &a = boxes[compared[first]], &b = boxes[compared[second]];
    if (shared_area(a, b) > most_overlap * floor_area(a)) stacked.insert(compared[first]);
    if (shared_area(a, b) > most_overlap * floor_area(b)) stacked.insert(compared[second]);
    if (shared_length(a, b, 0) > 0 || shared_length(a, b, 1) > 0)
      pairs.emplace_back(compared[first], compared[second]);
  }
  std::erase_if(
      pairs, [&](const auto& pair) { return stacked.contains(pair.first) || stacked.contains(pair.second); });
  return pairs;
}

WalkableBox walkable_box(Box box, bool flat, double speed) {
  constexpr double least_seconds = 0.5, assumed_seconds = 4;
  bool is_assumed = false;
  for (int axis = 0; axis < (flat ? 2 : 3); ++axis) {
    if (box.max[axis] - box.min[axis] < speed * least_seconds) {
      // A floor has no height of its own, and one is enough to stand on.
      const double half = speed * (axis == 2 ? least_seconds : assumed_seconds) / 2;
      const double centre = (box.min[axis] + box.max[axis]) / 2;
      box.min[axis] = centre - half;
      box.max[axis] = centre + half;
      is_assumed = is_assumed || axis != 2;
    }
    box.min[axis] = to_thousandths(box.min[axis]);
    box.max[axis] = to_thousandths(box.max[axis]);
  }
  return {flat ? Box::flat(box.min.x, box.min.y, box.max.x, box.max.y) : box, is_assumed};
}

void make_walkable(SceneId scene, ImportedWorld& imported, bool flat) {
  std::optional<Box>& bounds = imported.world.scenes[scene].bounds;
  const WalkableBox walkable = walkable_box(bounds.value_or(Box{}), flat, imported.players.speed);
  bounds = walkable.box;
  if (walkable.is_assumed) imported.scene_notes[scene].bounds_assumed = true;
}

void give_own_space(SceneId scene, ImportedWorld& imported) {
  const std::string& name = imported.world.scenes[scene].name;
  imported.world.scenes[scene].space = imported.space_named(name == "open" ? "open scene" : name);
}

void add_exit(LevelExit exit, ImportedWorld& imported) {
  std::vector<LevelId>& next = imported.world.levels[exit.from].next;
  if (std::ranges::count(next, exit.to) == 0) next.push_back(exit.to);
  imported.exits.push_back(std::move(exit));
}

void join_levels(std::span<const std::pair<LevelId, LevelId>> links, ImportedWorld& imported) {
  Table<LevelId, Level>& levels = imported.world.levels;
  if (levels.empty()) return;
  for (const auto& [from, to] : links) {
    if (from != to && std::ranges::count(levels[from].next, to) == 0) levels[from].next.push_back(to);
  }
  std::set<LevelId> reached;
  const auto reach_from = [&](LevelId first) {
    for (std::vector open{first}; !open.empty();) {
      const LevelId level = open.back();
      open.pop_back();
      if (reached.insert(level).second)
        open.insert(open.end(), levels[level].next.begin(), levels[level].next.end());
    }
  };
  LevelId previous = imported.world.start_level() ? imported.world.start_level() : LevelId(0);
  reach_from(previous);
  std::size_t assumed = 0;
  for (const LevelId level : levels.ids()) {
    if (!reached.contains(level)) {
      levels[previous].next.push_back(level);
      imported.assumed_next.insert(previous);
      imported.scene_notes[levels[level].scene].place_assumed = true;
      reach_from(level);
      ++assumed;
    }
    previous = level;
  }
  if (assumed == 0) return;
  imported.assumptions.push_back(
      {"levels", fmt::format("a level that nothing leads to follows the one before it ({} of {})", assumed,
                             levels.size())});
}

void join_scenes(const SceneJoins& joins, ImportedWorld& imported) {
  Table<SceneId, Scene>& scenes = imported.world.scenes;
  Table<SceneId, std::set<SceneId>> neighbours(scenes.size());
  Table<SceneId, std::vector<SceneId>> doors(scenes.size());
  ConnectedSets connected(scenes.size());
  const auto join = [&](SceneId a, SceneId b, bool by_door) {
    if (a == b || !neighbours[a].insert(b).second) return;
    neighbours[b].insert(a);
    connected.merge(a.index(), b.index());
    if (!by_door || !scenes[a].bounds || !scenes[b].bounds) return;
    doors[a].push_back(b);
    doors[b].push_back(a);
  };
  for (const auto& [a, b] : joins.walkable) connected.merge(a.index(), b.index());
  for (const auto& [a, b] : joins.adjacent) join(a, b, false);
  for (const auto& [a, b] : joins.links) join(a, b, true);
  std::set<std::pair<SceneId, SceneId>> invented;
  for (const auto& [a, b] : joins.guesses) {
    if (connected.merge(a.index(), b.index())) invented.emplace(std::minmax(a, b));
  }
  std::map<LevelId, SceneId> last_in;  // only a transition leads out of a level
  for (const SceneId scene : scenes.ids()) {
    if (!joins.join_the_rest || !scenes[scene].bounds) continue;
    const SceneId previous = std::exchange(last_in[imported.world.level_around(scene)], scene);
    if (previous && connected.merge(previous.index(), scene.index())) invented.emplace(previous, scene);
  }
  for (const auto& [a, b] : invented) {
    join(a, b, true);
    imported.scene_notes[b].place_assumed = true;
  }

  for (const SceneId scene : scenes.ids())
    scenes[scene].neighbours.assign(neighbours[scene].begin(), neighbours[scene].end());
  add_portals(std::move(doors), joins, invented, imported);
  if (invented.empty()) return;
  imported.assumptions.push_back(
      {"neighbours",
       fmt::format("scenes that no link joins {} ({} of {} doors)",
                   joins.guesses.empty() ? "follow one another in order" : "have a door to the nearest",
                   invented.size(), imported.world.portals.size())});
}

}  // namespace levelsim
