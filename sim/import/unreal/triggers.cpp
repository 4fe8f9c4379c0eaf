#include "sim/import/unreal/triggers.h"

#include "sim/import/shared/importer.h"
#include "sim/import/shared/layout.h"

namespace levelsim::unreal {
namespace {

constexpr double body = 100;  // in centimetres: the least room in which a player stands
// Where no file states a hysteresis. With this one, stepping to and fro cannot look like thrashing.
constexpr Hysteresis unhurried_unload{Hysteresis::Form::after, 10s};

void enclose(std::optional<Box>& all, const Box& box) { all = box.joined(all.value_or(box)); }

Box box_of_points(std::span<const Point> points) {
  Box box{points.front(), points.front()};
  for (const Point point : points) box = box.joined({point, point});
  return box;
}

Box with_room_to_stand(Box box) {
  for (const int axis : {0, 1, 2}) {
    const double lack = std::max(body - (box.max[axis] - box.min[axis]), 0.0);
    box.min[axis] -= lack / 2;
    box.max[axis] += lack / 2;
  }
  return {to_thousandths(box.min), to_thousandths(box.max)};
}

Box footprint(const Box& box) { return Box::flat(box.min.x, box.min.y, box.max.x, box.max.y); }

Box grown_sideways(const Box& box, double margin) {
  return {box.min - Point{margin, margin, 0}, box.max + Point{margin, margin, 0}};
}

// What lies between the outermost points in 26 directions, with a margin that gives flat points a volume.
Convex rough_hull(std::span<const Point> points) {
  Convex hull{.bounds = box_of_points(points).grown(0.5)};
  for (int direction = 0; direction < 27; ++direction) {
    const std::array steps{direction % 3 - 1, direction / 3 % 3 - 1, direction / 9 - 1};
    const Point way{1.0 * steps[0], 1.0 * steps[1], 1.0 * steps[2]};
    if (way == Point{}) continue;
    const Point normal = way * (1 / length(way));
    const auto reach = [&](Point point) { return dot(point, normal); };
    hull.faces.push_back({normal, reach(*std::ranges::max_element(points, {}, reach)) + 0.5});
  }
  return hull;
}

// A world file gives a hull by its corners, of which it takes only so many. F faces have at most 2F - 4.
Convex writable_hull(std::span<const Point> points) {
  const std::optional<Convex> exact =
      points.size() <= max_hull_points ? make_convex(points, false) : std::nullopt;
  if (!exact) return rough_hull(points);
  Convex hull{.bounds = exact->bounds};
  for (const Convex::Face& face : exact->faces) {
    // Rounding splits a flat side into several, which would meet in corners that are none.
    const auto is_same = [&](const Convex::Face& kept) { return length(kept.normal - face.normal) < 0.01; };
    if (std::ranges::none_of(hull.faces, is_same)) hull.faces.push_back(face);
  }
  return 2 * hull.faces.size() <= max_hull_points + 4 && hull.faces.size() > 4 ? hull : rough_hull(points);
}

Shape shape_of(std::vector<Point> hull) {
  for (Point& point : hull) point = to_thousandths(point);
  const Box box = box_of_points(hull);
  bool is_box = true;
  for (unsigned corner = 0; corner < 8; ++corner) {
    const Point wanted = corner_of(box, corner);
    is_box = is_box && std::ranges::any_of(hull, [&](Point point) { return length(point - wanted) < 0.1; });
  }
  const Point size = box.max - box.min;
  if (std::min({size.x, size.y, size.z}) < 1) return box.grown(0.5);
  if (is_box) return box;
  return writable_hull(hull);
}

// Every point within `distance` of the area, as seen from above. Each round corner is four edges, outside the
// arc.
Polygon surroundings(const Box& area, double distance) {
  constexpr std::array<Point, 4> arc{{{1, 0.1989}, {0.8478, 0.5665}, {0.5665, 0.8478}, {0.1989, 1}}};
  const std::array<Point, 4> corners{{{area.max.x, area.max.y},
                                      {area.min.x, area.max.y},
                                      {area.min.x, area.min.y},
                                      {area.max.x, area.min.y}}};
  Polygon outline;
  for (std::size_t quarter = 0; quarter < corners.size(); ++quarter) {
    for (Point way : arc) {
      for (std::size_t turn = 0; turn < quarter; ++turn) way = {-way.y, way.x};
      outline.corners.push_back(to_thousandths(corners[quarter] + way * distance));
    }
  }
  return outline;
}

// Whether the shapes hold all of an area at the height of its centre, as far as a grid of points shows.
bool covers(std::span<const Shape> shapes, const Box& area) {
  constexpr int steps = 16;
  const Box inner = grown_sideways(area, -0.5);
  for (int column = 0; column <= steps; ++column) {
    for (int row = 0; row <= steps; ++row) {
      const Point point{std::lerp(inner.min.x, inner.max.x, 1.0 * column / steps),
                        std::lerp(inner.min.y, inner.max.y, 1.0 * row / steps), area.centre().z};
      if (std::ranges::none_of(shapes, [&](const Shape& shape) { return contains(shape, point); }))
        return false;
    }
  }
  return true;
}

class LevelTriggers {
 public:
  LevelTriggers(const PlannedLevel& level, std::span<const SceneId> ids, ImportedWorld& imported)
      : planned_(level.scenes), ids_(ids), imported_(imported), world_(imported.world) {
    for (const PlannedScene& scene : planned_) {
      if (!start_ && scene.is_placed) start_ = scene.contents.player_start;
      areas_.push_back(scene.loader == Loader::distance ? std::optional(scene.area)
                                                        : scene.contents.all.box());
      if (areas_.back()) enclose(playground_, *areas_.back());
    }
    if (start_) enclose(playground_, Box{*start_, *start_}.grown(body));
    choose_walking_height();
  }

  void add() {
    const Box everything = playground_.value_or(Box{});
    for (std::size_t i = 1; i < planned_.size(); ++i) {
      const PlannedScene& plan = planned_[i];
      for (const Actor* actor : plan.volumes) {
        if (plan.loader == Loader::volumes) add_volume(*actor, ids_[i]);
      }
      if (plan.loader == Loader::distance) add_distance(i);
      if (plan.loader == Loader::script) add_assumed_volume(i, everything);
      if (plan.loader == Loader::level && plan.contents.solid.has_shapes()) set_bounds(i, *areas_[i]);
    }
    for (std::size_t i = 1; i < planned_.size(); ++i) {
      if (planned_[i].loader == Loader::volumes) add_ground_in_volumes(i);
    }
    add_main_bounds();
  }

 private:
  // Players walk at one height: that of the start, unless another lies in more of the level's volumes.
  void choose_walking_height() {
    std::vector<Box> boxes;
    std::vector<double> heights;
    if (start_) heights.push_back(start_->z);
    for (const PlannedScene& scene : planned_) {
      for (const Actor* actor : scene.volumes) {
        const std::optional<Box> box = box_around(*actor->volume);
        if (!box || scene.loader != Loader::volumes || actor->volume->preview_only) continue;
        boxes.push_back(*box);
        heights.push_back(box->centre().z);
      }
    }
    if (boxes.empty()) return;
    height_ = std::round(*std::ranges::max_element(heights, {}, [&](double height) {
      return std::ranges::count_if(boxes, [&](const Box& box) { return holds_height(box, height); });
    }));
  }

  static bool holds_height(const Box& box, double height) {
    return box.min.z <= height - body / 2 && box.max.z >= height + body / 2;
  }

  Box at_walking_height(Box box) const {
    if (height_) box.min.z = box.max.z = *height_;
    return with_room_to_stand(box);
  }

  void set_bounds(std::size_t index, const Box& box) {
    world_.scenes[ids_[index]].bounds = at_walking_height(box);
  }

  void assume(const char* key, const std::string& text) {
    if (std::ranges::count(imported_.assumptions, key, &Assumption::key) == 0)
      imported_.assumptions.push_back({key, text});
  }

  VolumeId add_for(SceneId scene, std::string name, Shape shape) {
    // Players must be able to leave it, or its scene would never be streamed.
    Box around = grown_sideways(bounds_of(shape), imported_.players.speed);
    around.min.z = around.max.z = playground_.value_or(Box{}).centre().z;
    enclose(playground_, around);
    return world_.volumes.add({.name = std::move(name),
                               .space = world_.scenes[scene].space,
                               .shape = std::move(shape),
                               .scenes = {scene}});
  }

  void add_volume(const Actor& actor, SceneId scene) {
    const auto [known, is_new] = volumes_.try_emplace(&actor);
    for (const VolumeId id : known->second) {
      if (world_.volumes[id].scenes.back() != scene) world_.volumes[id].scenes.push_back(scene);
    }
    if (!is_new) return;
    const bool is_reached =
        actor.volume->preview_only || std::ranges::any_of(actor.volume->hulls, [&](const auto& hull) {
          return holds_height(box_of_points(hull), *height_);
        });
    for (std::vector<Point> hull : actor.volume->hulls) {
      if (!is_reached) stretch_to_walking_height(hull);
      const VolumeId id =
          add_for(scene, actor.label.empty() ? actor.name : actor.label, shape_of(std::move(hull)));
      world_.volumes[id].usage = actor.volume->usage;
      world_.volumes[id].enabled = !actor.volume->disabled;
      world_.volumes[id].preview_only = actor.volume->preview_only;
      known->second.push_back(id);
    }
  }

  // A volume on another floor would otherwise never be entered.
  void stretch_to_walking_height(std::vector<Point>& hull) {
    const Box box = box_of_points(hull);
    for (const Point point : std::vector(hull)) {
      hull.push_back({point.x, point.y, std::min(box.min.z, *height_ - body / 2)});
      hull.push_back({point.x, point.y, std::max(box.max.z, *height_ + body / 2)});
    }
    assume("floors", "players walk at one height, so volumes on other floors are stretched to it");
  }

  void add_distance(std::size_t index) {
    const PlannedScene& plan = planned_[index];
    set_bounds(index, plan.area);
    world_.scenes[ids_[index]].unload = unhurried_unload;
    assume("unload", "tiles and cells stay for 10 s after they were last in range");
    if (world_.streaming.radius.load == 0) {
      add_for(ids_[index], world_.scenes[ids_[index]].name, surroundings(plan.area, plan.distance));
    } else {
      enclose(playground_, grown_sideways(plan.area, plan.distance + imported_.players.speed));
    }
  }

  // The way that a player goes while a scene comes up, behind all those that may be asked for with it.
  double lead_for(std::size_t index, const Box& area) const {
    double seconds = 0;
    for (std::size_t other = 1; other < planned_.size(); ++other) {
      const bool is_near = areas_[other] && contact_of(*areas_[other], area) != Contact::apart;
      if (other == index || (planned_[other].loader != Loader::level && is_near))
        seconds += seconds_to_bring_up(ids_[other], imported_);
    }
    return std::min(std::ceil(imported_.players.speed * (0.25 + 1.5 * seconds)), max_imported_coordinate);
  }

  void add_assumed_volume(std::size_t index, const Box& everything) {
    const Box area = with_room_to_stand(areas_[index].value_or(everything));
    // Twice the lead, since the volumes of scenes that do not touch can still overlap.
    const double lead = 2 * lead_for(index, grown_sideways(area, 2 * lead_for(index, area)));
    const SceneId scene = ids_[index];
    imported_.assumed_volumes.insert(
        add_for(scene, world_.scenes[scene].name, footprint(grown_sideways(area, lead))));
    imported_.scene_notes[scene].place_assumed = true;
    world_.scenes[scene].unload = unhurried_unload;
    if (planned_[index].contents.solid.has_shapes()) set_bounds(index, area);
    assume("volumes",
           "a map does not say when scripts load a sublevel, so each is loaded as a player comes near it");
  }

  // A map does not show its walls, so players here can come from any side, and the real way in is unknown.
  // It is taken to be the side on which the volumes reach furthest, and the ground keeps as far from their
  // other sides. A trigger is then too short only if it is so from every side.
  void add_ground_in_volumes(std::size_t index) {
    std::vector<Shape> shapes;
    std::optional<Box> around;
    for (const Actor* actor : planned_[index].volumes) {
      for (const VolumeId id : volumes_.at(actor)) {
        const Volume& volume = world_.volumes[id];
        if (!volume.enabled || volume.preview_only || !shows(volume.usage)) continue;
        shapes.push_back(volume.shape);
        enclose(around, bounds_of(volume.shape));
      }
    }
    const std::optional<Box> solid = planned_[index].contents.solid.box();
    if (!around || !solid) return;
    const Box floor = at_walking_height(*solid);
    const auto [least, most] = std::minmax({floor.min.x - around->min.x, floor.min.y - around->min.y,
                                            around->max.x - floor.max.x, around->max.y - floor.max.y});
    const double needed = lead_for(index, *around);
    // What reaches beyond its volumes is partly scenery, and hides how far they reach on that side.
    const bool is_short = least > -body && most < needed;
    const std::optional<Box> ground =
        ground_within(floor, shapes, *around, is_short ? std::max(most, 0.0) : needed, is_short);
    world_.scenes[ids_[index]].bounds = ground;
    if (ground == floor) return;
    imported_.scene_notes[ids_[index]].bounds_assumed = ground.has_value();
    assume("walls",
           "players enter a sublevel on the side where its volumes reach furthest, so its bounds keep clear "
           "of their other sides");
  }

  // The part of `floor` that lies at least `margin` inside the shapes. If `keeps_middle`, there is always
  // some.
  static std::optional<Box> ground_within(Box floor, std::span<const Shape> shapes, const Box& around,
                                          double margin, bool keeps_middle) {
    for (const int axis : {0, 1}) {
      const double middle = std::clamp(around.centre()[axis], floor.min[axis], floor.max[axis]);
      floor.min[axis] = std::max(floor.min[axis], around.min[axis] + margin);
      floor.max[axis] = std::min(floor.max[axis], around.max[axis] - margin);
      if (floor.max[axis] - floor.min[axis] >= body) continue;
      if (!keeps_middle) return std::nullopt;
      floor.min[axis] = floor.max[axis] = middle;
    }
    // Shapes other than one box leave parts of the box around them out.
    for (floor = with_room_to_stand(floor);
         !covers(shapes, grown_sideways(floor, keeps_middle ? 0 : margin));) {
      const Point size = floor.max - floor.min, step{size.x / 10, size.y / 10, 0};
      if (std::max(size.x, size.y) < body + 1) return std::nullopt;
      floor = with_room_to_stand({floor.min + step, floor.max - step});
    }
    return floor;
  }

  // The persistent map holds the whole level, so that players can walk from any part to any other.
  void add_main_bounds() {
    const SceneId main = ids_.front();
    world_.scenes[main].bounds = playground_;
    make_walkable(main, imported_, false);
    if (start_)
      world_.scenes[main].bounds = world_.scenes[main].bounds->joined(Box{*start_, *start_}.grown(body));
    set_bounds(0, *world_.scenes[main].bounds);
    if (start_)
      world_.levels[world_.scenes[main].level].gameplay_bounds = at_walking_height({*start_, *start_});
  }

  const std::vector<PlannedScene>& planned_;
  std::span<const SceneId> ids_;
  ImportedWorld& imported_;
  World& world_;
  std::vector<std::optional<Box>> areas_;  // of each scene's content
  std::optional<Box> playground_;
  std::optional<Point> start_;
  std::optional<double> height_;  // at which players walk, if the level has volumes for which that matters
  std::map<const Actor*, std::vector<VolumeId>> volumes_;  // one for each hull
};

}  // namespace

std::optional<Box> box_around(const StreamingVolume& volume) {
  std::optional<Box> box;
  for (const std::vector<Point>& hull : volume.hulls) enclose(box, box_of_points(hull));
  return box;
}

void add_bounds_and_triggers(const PlannedLevel& level, std::span<const SceneId> scenes,
                             ImportedWorld& imported) {
  LevelTriggers(level, scenes, imported).add();
}

}  // namespace levelsim::unreal
