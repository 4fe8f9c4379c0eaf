#include "sim/import/scenes/scene_map.h"

#include <set>

namespace levelsim {
namespace {

WalkableBox bounds_at(const Affine& placement, const EngineScene& scene, const EngineProject& project) {
  Extent extent;
  extent.add(scene.extent, to_world_axes(scene.flat) * placement);
  extent.add(scene.fixed_extent, to_world_axes(scene.flat));
  const Point origin = to_world_axes(scene.flat)(placement.origin);
  return walkable_box(extent.box().value_or(Box{origin, origin}), scene.flat, project.speed_in(scene));
}

double narrowest_side(const Box& box) { return std::min(box.max.x - box.min.x, box.max.y - box.min.y); }

class SceneMapper {
 public:
  SceneMapper(const EngineProject& project, const std::string& entry) : project_(project), entry_(entry) {}

  SceneMap map(FileGraph& graph) {
    std::set<std::string> places;
    for (const EngineScene& scene : project_.scenes) {
      map_.index_of[scene.file] = map_.scenes.size();
      map_.scenes.push_back({.bounds = bounds_at({}, scene, project_), .is_place = scene.is_place});
      if (scene.is_place) places.insert(scene.file);
    }
    for (std::size_t scene = 0; scene < map_.scenes.size(); ++scene) {
      map_.scenes[scene].reach = graph.reach_of(project_.scenes[scene].file, places);
      add_links(scene);
    }
    place_zones(find_zones());
    lay_out_grids(project_, map_);
    find_additions();
    find_tiles();
    return std::move(map_);
  }

 private:
  using Kind = SceneLink::Kind;

  const EngineScene& scene(std::size_t index) const { return project_.scenes[index]; }

  std::optional<std::size_t> target_of(const std::string& file, std::size_t from) const {
    const std::vector<std::string>& built = project_.build_list;
    const auto own = file == next_in_build ? std::ranges::find(built, scene(from).file) : built.end();
    const auto found = map_.index_of.find(built.end() - own > 1 ? own[1] : file);
    if (found == map_.index_of.end() || found->second == from) return std::nullopt;
    return found->second;
  }

  void add_links(std::size_t from) {
    std::set<std::size_t> known;
    for (const SceneLoader& loader : scene(from).loaders) {
      std::set<std::size_t> loaded;
      for (const std::string& file : loader.loads) {
        const std::optional<std::size_t> to = target_of(file, from);
        if (to && loaded.insert(*to).second) map_.links.push_back({from, *to, loader.loading, &loader});
      }
      known.merge(loaded);
      for (const std::string& file : loader.unloads) known.insert(target_of(file, from).value_or(from));
    }
    const SceneReach& reach = map_.scenes[from].reach;
    for (const std::string& file : reach.held)
      map_.links.push_back({.from = from, .to = map_.index_of.at(file), .kind = Kind::holds});
    for (const FileReferences::Mention& mention : reach.links) {
      const std::optional<std::size_t> to = target_of(mention.file, from);
      if (to && !known.contains(*to))
        map_.links.push_back({from, *to, mention.loading, nullptr, mention.is_listed});
    }
  }

  bool may_be_zone(const SceneLink& link) const {
    const bool is_loadable =
        scene(link.to).is_place
            ? scene(link.to).flat == scene(link.from).flat || !scene(link.from).is_place
            : !project_.scenes_are_prefabs && is_additive(link.loading) && link.has_trigger();
    return link.loader != nullptr && link.loading != Loading::replaces && is_loadable &&
           !scene(link.from).is_piece;
  }

  // In the coordinates of the scene that holds it.
  std::optional<Box> trigger_box(const SceneLink& link) const {
    return box_around(placed_shapes(*link.loader, {}, scene(link.to).flat));
  }

  WalkableBox target_bounds(const SceneLink& link, bool at_slot) const {
    return bounds_at(at_slot ? link.loader->slot.value_or(Affine{}) : Affine{}, scene(link.to), project_);
  }

  // How much of its target a trigger takes in, from 0 to 1.
  double cover_of(const SceneLink& link, bool at_slot) const {
    const std::optional<Box> trigger = trigger_box(link);
    const Box target = target_bounds(link, at_slot).box;
    return trigger ? shared_area(*trigger, target) / shared_area(target, target) : 0;
  }

  // A door is small, and a zone's trigger is about as large as the zone.
  bool surrounds_target(const SceneLink& link, bool at_slot) const {
    constexpr double least_cover = 0.25, least_seconds_across = 2;
    const std::optional<Box> trigger = trigger_box(link);
    if (!trigger) return false;
    if (!map_.scenes[link.to].bounds.is_assumed) return cover_of(link, at_slot) >= least_cover;
    return narrowest_side(*trigger) >= least_seconds_across * project_.speed_in(scene(link.to));
  }

  // A trigger at the edge where two scenes that share coordinates meet.
  bool is_at_seam(const SceneLink& link) const {
    constexpr double most_seconds_away = 4;
    const std::optional<Box> trigger = trigger_box(link);
    const Box near =
        map_.scenes[link.to].bounds.box.grown(most_seconds_away * project_.speed_in(scene(link.to)));
    return trigger && project_.may_stream() && are_tiles(link.from, link.to) &&
           contact_of(*trigger, near) != Contact::apart;
  }

  bool are_measured_places(std::size_t a, std::size_t b) const {
    const auto is_measured = [&](std::size_t index) {
      return map_.scenes[index].is_place && !map_.scenes[index].bounds.is_assumed;
    };
    return is_measured(a) && is_measured(b) && scene(a).flat == scene(b).flat;
  }

  bool are_tiles(std::size_t a, std::size_t b) const {
    return are_measured_places(a, b) &&
           !side_by_side_pairs(std::array{map_.scenes[a].bounds.box, map_.scenes[b].bounds.box}, entry_)
                .empty();
  }

  // Rooms that were each built around the origin cannot be there together, however they are loaded.
  bool are_alternatives(std::size_t a, std::size_t b) const {
    const Box &first = map_.scenes[a].bounds.box, &second = map_.scenes[b].bounds.box;
    return are_measured_places(a, b) && scene(a).has_ground &&
           shared_area(first, second) > std::max(shared_area(first, first), shared_area(second, second)) / 4;
  }

  // Slots with no trigger are zones if the scenes that they name then fit together.
  void find_slots_that_tile(std::span<SceneLink* const> links) const {
    std::vector<SceneLink*> slots;
    std::vector<Box> boxes;
    for (SceneLink* link : links) {
      if (link->has_trigger() || !link->loader->slot || scene(link->from).has_ground) continue;
      slots.push_back(link);
      boxes.push_back(target_bounds(*link, true).box);
    }
    for (const auto& [a, b] : side_by_side_pairs(boxes, entry_))
      slots[a]->kind = slots[b]->kind = Kind::streams;
  }

  // Marks the links of one scene that stream, and returns those of them that also place their target.
  std::vector<const SceneLink*> find_zones_of(std::span<SceneLink* const> links) const {
    // Zones are built either around their own origins or where they belong, and the triggers show which.
    double gain_at_slots = 0;
    for (const SceneLink* link : links) gain_at_slots += cover_of(*link, true) - cover_of(*link, false);
    const bool at_slots = gain_at_slots >= 0;
    find_slots_that_tile(links);
    std::vector<const SceneLink*> placing;
    for (SceneLink* link : links) {
      const bool is_added = is_additive(link->loading) && (link->has_trigger() || link->loader->slot);
      const bool is_moved = at_slots && link->loader->slot && link->loader->slot->origin != Point{};
      const bool is_zone =
          link->kind == Kind::streams || surrounds_target(*link, at_slots) ||
          (is_added && link->has_trigger() && (is_moved || !are_alternatives(link->from, link->to))) ||
          (is_added && is_moved);
      if (is_zone || is_at_seam(*link)) link->kind = Kind::streams;
      if (is_zone && at_slots && link->loader->slot) placing.push_back(link);
    }
    return placing;
  }

  std::vector<const SceneLink*> find_zones() {
    std::map<std::size_t, std::vector<SceneLink*>> links_of;
    for (SceneLink& link : map_.links) {
      if (may_be_zone(link)) links_of[link.from].push_back(&link);
    }
    std::vector<const SceneLink*> placing;
    for (const auto& [holder, links] : links_of)
      std::ranges::copy(find_zones_of(links), std::back_inserter(placing));
    return placing;
  }

  // A zone may place further zones, so each is placed before those that it holds.
  void place_zones(std::span<const SceneLink* const> links) {
    std::multimap<std::size_t, const SceneLink*> links_of;
    std::set<std::size_t> targets;
    for (const SceneLink* link : links) {
      links_of.emplace(link->from, link);
      targets.insert(link->to);
    }
    for (const bool takes_cycles : {false, true}) {
      for (const SceneLink* first : links) {
        if (takes_cycles || !targets.contains(first->from)) place_from(first->from, links_of);
      }
    }
    for (const SceneLink& link : map_.links) {
      if (link.kind == Kind::streams && link.has_trigger()) take_bounds_from_trigger(link);
    }
  }

  void place_from(std::size_t root, const std::multimap<std::size_t, const SceneLink*>& links_of) {
    if (std::exchange(map_.scenes[root].is_placed, true)) return;
    for (std::vector open{root}; !open.empty();) {
      const std::size_t holder = open.back();
      open.pop_back();
      for (auto [entry, last] = links_of.equal_range(holder); entry != last; ++entry) {
        const SceneLink& link = *entry->second;
        PlacedScene& zone = map_.scenes[link.to];
        if (std::exchange(zone.is_placed, true)) continue;
        zone.placement = map_.scenes[holder].placement * *link.loader->slot;
        zone.bounds = bounds_at(zone.placement, scene(link.to), project_);
        open.push_back(link.to);
      }
    }
  }

  // A zone that is made of models has no size of its own, but the trigger around it has.
  void take_bounds_from_trigger(const SceneLink& link) {
    WalkableBox& bounds = map_.scenes[link.to].bounds;
    const std::optional<Box> trigger =
        box_around(placed_shapes(*link.loader, map_.scenes[link.from].placement, scene(link.to).flat));
    if (bounds.is_assumed && trigger && shared_area(*trigger, *trigger) > shared_area(bounds.box, bounds.box))
      bounds.box = *trigger;
  }

  // What scripts and fields name without a trigger.
  void find_additions() {
    for (SceneLink& link : map_.links) {
      if (link.kind != Kind::leads || link.loading == Loading::replaces || link.has_trigger()) continue;
      if (!map_.scenes[link.from].is_place || !map_.scenes[link.to].is_place) continue;
      const bool may_add = is_additive(link.loading) || (project_.may_stream() && !link.is_listed);
      if (map_.scenes[link.to].is_cell || (may_add && are_tiles(link.from, link.to))) {
        link.kind = Kind::streams;
      } else if (link.loading == Loading::adds && !link.is_listed) {
        link.kind = Kind::sublevel;
      }
    }
  }

  // Places that nothing else accounts for may have been built side by side, in the same coordinates.
  void find_tiles() {
    if (!project_.may_stream()) return;
    std::set<std::size_t> known;
    for (const SceneLink& link : map_.links) {
      const bool joins_places = map_.scenes[link.from].is_place && map_.scenes[link.to].is_place;
      const bool is_door = link.kind == Kind::leads && joins_places && !link.is_listed;
      if (is_door) known.insert(link.from);
      if (is_door || link.kind == Kind::sublevel) known.insert(link.to);
    }
    for (const bool flat : {false, true}) {
      std::vector<std::size_t> places;
      std::vector<Box> boxes;
      for (std::size_t index = 0; index < map_.scenes.size(); ++index) {
        if (known.contains(index) || map_.scenes[index].is_placed || scene(index).flat != flat) continue;
        if (!are_measured_places(index, index)) continue;
        places.push_back(index);
        boxes.push_back(map_.scenes[index].bounds.box);
      }
      for (const auto& [a, b] : side_by_side_pairs(boxes, entry_))
        map_.side_by_side.emplace_back(places[a], places[b]);
    }
  }

  const EngineProject& project_;
  const std::string& entry_;
  SceneMap map_;
};

}  // namespace

SceneMap map_scenes(const EngineProject& project, FileGraph& graph, const std::string& entry) {
  return SceneMapper(project, entry).map(graph);
}

}  // namespace levelsim
