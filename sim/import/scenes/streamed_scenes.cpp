#include "sim/import/scenes/streamed_scenes.h"

#include "sim/import/shared/connected_sets.h"

namespace levelsim {
namespace {

struct PlacedTrigger {
  std::string name;
  std::vector<Shape> shapes;
  Box box;
};

double gap_between(const Box& a, const Box& b) {
  const Point near_a = a.nearest_to(b.centre());
  return length(b.nearest_to(near_a) - near_a);
}

// Whether the gate reaches from one side of the room to the other, so that nobody can walk round it.
bool spans_room(const Shape& gate, const Box& room) {
  const Box box = bounds_of(gate);
  const auto spans = [&](int axis) {
    return box.min[axis] <= room.min[axis] && box.max[axis] >= room.max[axis];
  };
  return contact_of(box, room) != Contact::apart && (spans(0) || spans(1)) && spans(2);
}

// The strip of `from` along its border with `to`, drawn in a little so that a volume's own edge counts.
Box approach_to(const Box& to, const Box& from) {
  constexpr double depth = 0.1, slack = 0.01;
  Box strip = to.grown(depth);
  for (const int axis : {0, 1, 2}) {
    strip.min[axis] = std::max(strip.min[axis], from.min[axis]) + slack;
    strip.max[axis] = std::min(strip.max[axis], from.max[axis]) - slack;
  }
  if (strip.is_flat()) strip.min.z = strip.max.z = 0;
  return strip;
}

class StreamingBuilder {
 public:
  StreamingBuilder(const EngineProject& project, const SceneMap& map, std::span<const SceneId> ids,
                   ImportedWorld& imported)
      : project_(project), map_(map), ids_(ids), imported_(imported), world_(imported.world) {}

  void build() {
    for (const SceneLink& link : map_.links) {
      if (link.kind == SceneLink::Kind::streams && link.has_trigger())
        add_trigger(loads_, link.from, *link.loader, link.to);
    }
    for (std::size_t holder = 0; holder < ids_.size(); ++holder) {
      for (const SceneLoader& loader : project_.scenes[holder].loaders) {
        for (const std::string& file : loader.unloads) {
          if (map_.index_of.contains(file)) add_trigger(unloads_, holder, loader, map_.index_of.at(file));
        }
      }
    }
    for (const auto& [target, triggers] : loads_) {
      if (!add_switchers(target, triggers)) add_volumes(ids_[target], triggers);
    }
    join_scenes(joins(), imported_);
  }

 private:
  using Triggers = std::map<std::size_t, std::vector<PlacedTrigger>>;  // by the scene that they drive

  bool share_a_space(std::size_t a, std::size_t b) const {
    if (!ids_[a] || !ids_[b]) return false;
    return world_.scenes[ids_[a]].space == world_.scenes[ids_[b]].space;
  }

  void add_trigger(Triggers& triggers, std::size_t holder, const SceneLoader& loader,
                   std::size_t target) const {
    if (!share_a_space(holder, target)) return;
    const Scene& scene = world_.scenes[ids_[target]];
    std::vector<Shape> shapes =
        placed_shapes(loader, map_.scenes[holder].placement, project_.scenes[target].flat);
    const std::optional<Box> box = box_around(shapes);
    if (box && !scene.level && !scene.persistent)
      triggers[target].push_back({loader.name, std::move(shapes), *box});
  }

  // The gates of a switcher are a trigger that unloads and one that loads, or two shapes of one trigger.
  std::optional<std::array<Shape, 2>> gates_of(const PlacedTrigger& trigger, std::size_t target) {
    constexpr double most_seconds_apart = 4;
    const std::vector<PlacedTrigger>& unloads = unloads_[target];
    const auto gap_to = [&](const PlacedTrigger& other) { return gap_between(other.box, trigger.box); };
    if (const auto nearest = std::ranges::min_element(unloads, {}, gap_to); nearest != unloads.end()) {
      if (gap_to(*nearest) > 0) return std::array{nearest->shapes.front(), trigger.shapes.front()};
    }
    if (trigger.shapes.size() != 2) return std::nullopt;
    std::array gates{trigger.shapes[0], trigger.shapes[1]};
    const Box first = bounds_of(gates[0]), second = bounds_of(gates[1]),
              &scene = map_.scenes[target].bounds.box;
    const double gap = gap_between(first, second);
    const bool are_small =
        4 * (shared_area(first, scene) + shared_area(second, scene)) < shared_area(scene, scene);
    if (gap == 0 || gap > most_seconds_apart * project_.speed_in(project_.scenes[target]) || !are_small)
      return std::nullopt;
    if (length(first.centre() - scene.centre()) < length(second.centre() - scene.centre()))
      std::swap(gates[0], gates[1]);
    return gates;
  }

  bool add_switchers(std::size_t target, std::span<const PlacedTrigger> triggers) {
    const SceneId scene = ids_[target];
    for (const PlacedTrigger& trigger : triggers) {
      const std::optional<std::array<Shape, 2>> gates = gates_of(trigger, target);
      if (!gates) continue;
      switchers_of_[scene].push_back(world_.switchers.add(
          {.name = trigger.name, .space = world_.scenes[scene].space, .scene = scene, .gates = *gates}));
    }
    return switchers_of_.contains(scene);
  }

  void add_volumes(SceneId scene, std::span<const PlacedTrigger> triggers) {
    for (const PlacedTrigger& trigger : triggers) {
      for (const Shape& shape : trigger.shapes) {
        volumes_of_[scene].push_back(world_.volumes.add(
            {.name = trigger.name, .space = world_.scenes[scene].space, .shape = shape, .scenes = {scene}}));
      }
    }
  }

  // Whether whoever walks from one scene into the other has passed a trigger of it before the border.
  bool is_asked_for(SceneId to, SceneId from) {
    if (world_.scenes[to].persistent || world_.scenes[to].level) return true;
    const Box& room = *world_.scenes[from].bounds;
    const Box strip = approach_to(*world_.scenes[to].bounds, room);
    const auto holds_strip = [&](VolumeId volume) {
      for (unsigned corner = 0; corner < 8; ++corner) {
        if (!contains(world_.volumes[volume].shape, corner_of(strip, corner))) return false;
      }
      return true;
    };
    const auto bars_room = [&](SwitcherId switcher) {
      return std::ranges::all_of(world_.switchers[switcher].gates,
                                 [&](const Shape& gate) { return spans_room(gate, room); });
    };
    return std::ranges::any_of(volumes_of_[to], holds_strip) ||
           std::ranges::any_of(switchers_of_[to], bars_room);
  }

  bool are_rooms_of_a_space(std::size_t a, std::size_t b) const {
    return share_a_space(a, b) && world_.scenes[ids_[a]].bounds && world_.scenes[ids_[b]].bounds;
  }

  // A room is only a box, so the walls that would keep players from a border without a trigger are unknown.
  SceneJoins joins() {
    SceneJoins joins{.join_the_rest = true};
    std::set<std::pair<SceneId, SceneId>> touching;
    for (const auto& [a, b] : touching_scenes(imported_)) {
      const Box &first = *world_.scenes[a].bounds, &second = *world_.scenes[b].bounds;
      const bool heights_meet = first.min.z < second.max.z && second.min.z < first.max.z;
      (heights_meet && is_asked_for(a, b) && is_asked_for(b, a) ? joins.walkable : joins.adjacent)
          .emplace_back(a, b);
      touching.insert({{a, b}, {b, a}});
    }
    const auto join_across_gap = [&](std::size_t a, std::size_t b) {
      if (are_rooms_of_a_space(a, b) && !touching.contains({ids_[a], ids_[b]}))
        joins.adjacent.emplace_back(ids_[a], ids_[b]);
    };
    for (const auto& [a, b] : map_.side_by_side) join_across_gap(a, b);
    for (const SceneLink& link : map_.links) {
      if (link.kind == SceneLink::Kind::streams || link.kind == SceneLink::Kind::sublevel)
        join_across_gap(link.from, link.to);
    }
    bridge_gaps(joins);
    return joins;
  }

  bool triggers_meet(std::size_t a, std::size_t b) {
    return std::ranges::any_of(loads_[a], [&](const PlacedTrigger& first) {
      return std::ranges::any_of(loads_[b], [&](const PlacedTrigger& second) {
        return contact_of(first.box, second.box) >= Contact::edge;
      });
    });
  }

  // Joins what is still apart, the nearest rooms first. Zones whose triggers meet follow one another even if
  // what can be measured of them leaves a gap. Between any others the door is a guess.
  void bridge_gaps(SceneJoins& joins) {
    constexpr std::size_t most_compared = 1000;
    ConnectedSets connected(world_.scenes.size());
    for (const ScenePairs* pairs : {&joins.adjacent, &joins.walkable}) {
      for (const auto& [a, b] : *pairs) connected.merge(a.index(), b.index());
    }
    std::map<SpaceId, std::vector<std::size_t>> rooms;
    for (std::size_t index = 0; index < ids_.size(); ++index) {
      if (are_rooms_of_a_space(index, index)) rooms[world_.scenes[ids_[index]].space].push_back(index);
    }
    std::vector<std::tuple<bool, double, std::size_t, std::size_t>> gaps;
    for (const auto& [space, scenes] : rooms) {
      for (std::size_t i = 0; i < scenes.size() && scenes.size() <= most_compared; ++i) {
        for (const std::size_t b : std::span(scenes).subspan(i + 1)) {
          const std::size_t a = scenes[i];
          if (connected.leader_of(ids_[a].index()) == connected.leader_of(ids_[b].index())) continue;
          gaps.emplace_back(!triggers_meet(a, b),
                            gap_between(map_.scenes[a].bounds.box, map_.scenes[b].bounds.box), a, b);
        }
      }
    }
    std::ranges::sort(gaps);
    for (const auto& [is_guess, gap, a, b] : gaps) {
      if (connected.merge(ids_[a].index(), ids_[b].index()))
        (is_guess ? joins.guesses : joins.adjacent).emplace_back(ids_[a], ids_[b]);
    }
  }

  const EngineProject& project_;
  const SceneMap& map_;
  std::span<const SceneId> ids_;
  ImportedWorld& imported_;
  World& world_;
  Triggers loads_, unloads_;
  std::map<SceneId, std::vector<VolumeId>> volumes_of_;
  std::map<SceneId, std::vector<SwitcherId>> switchers_of_;
};

}  // namespace

void add_streaming(const EngineProject& project, const SceneMap& map, std::span<const SceneId> ids,
                   ImportedWorld& imported) {
  StreamingBuilder(project, map, ids, imported).build();
}

}  // namespace levelsim
