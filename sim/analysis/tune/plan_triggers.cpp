#include <fmt/format.h>

#include "sim/analysis/facts/world_facts.h"
#include "sim/analysis/tune/plan.h"
#include "sim/base/text.h"
#include "sim/base/yaml_writer.h"
#include "sim/world/world_file.h"

namespace levelsim::analysis {
namespace {

// A power of ten of at most a tenth of the distance, so that figures are round in any unit.
double grain_of(double distance) {
  double grain = 1e-3;
  while (grain * 100 <= distance) grain *= 10;
  return grain;
}

double tidy_distance(double distance) {
  return std::min(std::ceil(distance / grain_of(distance)) * grain_of(distance), max_coordinate);
}

std::string number_text(double number) {
  return fmt::format("{:.12g}", std::clamp(number, -max_coordinate, max_coordinate) + 0.0);
}

std::string point_text(Point point, bool flat) {
  return fmt::format("[{}, {}{}]", number_text(point.x), number_text(point.y),
                     flat ? "" : ", " + number_text(point.z));
}

std::string box_text(const Box& box) {
  const bool flat = box.is_flat() || box.max.z == infinity;
  return fmt::format("{{min: {}, max: {}}}", point_text(box.min, flat), point_text(box.max, flat));
}

// The time of a typical scene in a queue, where the slow ones spend longer.
Duration time_in_queue(const Setup& setup) {
  double sum = 0, squares = 0;
  for (const Scene& scene : setup.world.scenes) {
    const double time = is_streamed(scene)
                            ? seconds_in(load_time(setup, scene).most + activation_time(setup, scene).most)
                            : 0;
    sum += time;
    squares += time * time;
  }
  return sum > 0 ? times_rounded_up(squares / sum, 1s) : 0s;
}

class TriggerPlanner {
 public:
  TriggerPlanner(const Setup& setup, const Plan& plan)
      : facts_(setup, 1),
        setup_(setup),
        world_(setup.world),
        plan_(plan),
        streaming_(setup.world.streaming),
        delay_(times_rounded_up(queue_lengths[*plan.queue], time_in_queue(setup))) {}

  std::vector<TunedValue> take() {
    if (plan_.tight) shorten_reach();
    for (const SceneId id : world_.scenes.ids()) {
      if (is_streamed(world_.scenes[id]) && facts_.demands[id].wanted && !facts_.doors[id].empty())
        plan_scene(id);
    }
    for (const auto& [id, shape] : shapes_) write_volume(world_.volumes[id], shape);
    plan_radius();
    plan_neighbours();
    return std::move(values_);
  }

 private:
  struct Reshaped {
    std::optional<Box> box;
    double radius = 0;  // of a sphere that stays one
    SceneId neediest;
  };

  std::vector<Shortfall> shortfalls_of(SceneId id) const {
    const std::span<const SwitcherId> gates = facts_.switchers[id];
    return find_shortfalls(setup_, facts_.doors, id,
                           {streaming_, facts_.bypasses[id].empty() ? gates : gates.first(0), delay_});
  }

  Duration own_time(SceneId id) const {
    const Scene& scene = world_.scenes[id];
    return activation_time(setup_, scene).most +
           (streaming_.load_everything ? 0s : load_time(setup_, scene).most);
  }
  double lead_of(SceneId id) const { return tidy_distance(safe_lead(setup_, own_time(id) + delay_)); }

  std::string reason_for(SceneId id) const {
    return fmt::format(
        "{} must start loading {:g} units before a player at a speed of {} gets there: it takes {}{}.",
        world_.scenes[id].name, lead_of(id), top_speed(setup_.players), to_text(own_time(id)),
        delay_ > 0s ? fmt::format(", and may wait {} for other scenes", to_text(delay_)) : "");
  }

  // Neighbours without bounds are content, which no search can tell is missing.
  void shorten_reach() {
    streaming_.radius = {};
    for (const SceneId id : world_.scenes.ids()) {
      if (!world_.scenes[id].bounds && !setup_.atlas.neighbours(id).empty()) return;
    }
    streaming_.neighbours = {std::min(streaming_.neighbours.load, 1),
                             std::min(streaming_.neighbours.activate, 1)};
  }

  // The box in which the viewpoint can be while the scene has to be wanted.
  Box approach_box(SceneId id) const {
    Box ground = *world_.scenes[id].bounds;
    const Box near = ground.grown(lead_of(id));
    std::set<SceneId> seen{id};
    for (std::vector<SceneId> open{id}; !open.empty();) {
      const SceneId scene = open.back();
      open.pop_back();
      for (const Link& link : setup_.atlas.links(scene)) {
        const Box& bounds = *world_.scenes[link.to].bounds;
        if (link.jump || !touches(bounds, near) || !seen.insert(link.to).second) continue;
        ground = ground.joined(common_part(bounds, near));
        open.push_back(link.to);
      }
    }
    return ground.moved(setup_.players.viewpoint);
  }

  bool can_be_redrawn(VolumeId volume) const {
    return plan_.tight && std::ranges::all_of(world_.volumes[volume].scenes, [&](SceneId id) {
             return is_streamed(world_.scenes[id]) && !facts_.doors[id].empty() &&
                    setup_.atlas.volumes(id).size() == 1 &&
                    world_.scenes[id].space == world_.volumes[volume].space;
           });
  }

  void plan_volume(SceneId id, const std::vector<Shortfall>& sides) {
    const Scene& scene = world_.scenes[id];
    const std::span<const VolumeId> volumes = setup_.atlas.volumes(id);
    const auto own = std::ranges::find_if(volumes, [&](VolumeId each) {
      return shows(world_.volumes[each].usage) && world_.volumes[each].space == scene.space;
    });
    const bool is_short = std::ranges::any_of(sides, [](const Shortfall& side) { return !side.jump; });
    if (own == volumes.end()) {
      if (is_short) add_volume(id);
      return;
    }
    const bool redrawn = can_be_redrawn(*own);
    if (!is_short && !redrawn) return;
    const Shape& old = world_.volumes[*own].shape;
    Reshaped& shape = shapes_[*own];
    if (!shape.neediest || lead_of(id) > lead_of(shape.neediest)) shape.neediest = id;
    const auto is_its_edge = [&](const Shortfall& side) {
      return side.approach.trigger.kind == Trigger::Kind::volume &&
             VolumeId(side.approach.trigger.index) == *own;
    };
    if (const auto* sphere = std::get_if<Round>(&old);
        sphere != nullptr && !redrawn && std::ranges::all_of(sides, is_its_edge)) {
      shape.radius = std::max(shape.radius, sphere->radius + tidy_distance(sides.front().missing));
      return;
    }
    const Box needed = approach_box(id);
    shape.box = shape.box.value_or(redrawn ? needed : bounds_of(old)).joined(needed);
  }

  void add_volume(SceneId id) {
    const std::string& scene = world_.scenes[id].name;
    std::string name = scene + "_approach";
    while (std::any_of(world_.volumes.begin(), world_.volumes.end(),
                       [&](const Volume& each) { return each.name == name; }))
      name += '_';
    values_.push_back({{"volumes", name},
                       fmt::format("{{scenes: [{}], box: {}}}", to_yaml(scene), box_text(approach_box(id))),
                       reason_for(id)});
  }

  void write_volume(const Volume& volume, const Reshaped& shape) {
    if (shape.radius > 0 && !shape.box) {
      values_.push_back({{"volumes", volume.name, "sphere", "radius"},
                         number_text(shape.radius),
                         reason_for(shape.neediest)});
      return;
    }
    const Box box = shape.radius > 0
                        ? shape.box->joined(std::get<Round>(volume.shape).core.grown(shape.radius))
                        : *shape.box;
    values_.push_back({{"volumes", volume.name, "box"}, box_text(box), reason_for(shape.neediest)});
  }

  // False if some side cannot be cured by sliding a pair of boxes back.
  bool move_gates(SceneId id, const std::vector<Shortfall>& sides) {
    std::map<SwitcherId, double> moves;
    for (const Shortfall& side : sides) {
      if (side.approach.trigger.kind != Trigger::Kind::gates) return false;
      const SwitcherId switcher(side.approach.trigger.index);
      if (!std::ranges::all_of(world_.switchers[switcher].gates,
                               [](const Shape& gate) { return std::holds_alternative<Box>(gate); }))
        return false;
      moves[switcher] = std::max(moves[switcher], tidy_distance(side.missing));
    }
    for (const auto& [switcher, distance] : moves) {
      const Switcher& gates = world_.switchers[switcher];
      const Point back = bounds_of(gates.gates[0]).centre() - bounds_of(gates.gates[1]).centre();
      const int axis = std::abs(back.x) >= std::abs(back.y) ? 0 : 1;
      Point move;
      move[axis] = back[axis] < 0 ? -distance : distance;
      for (const std::size_t gate : {0U, 1U}) {
        values_.push_back(
            {{"switchers", gates.name, fmt::format("gate{}", gate + 1), "box"},
             box_text(bounds_of(gates.gates[gate]).moved(move)),
             fmt::format("Moved {:g} units further from the scene. {}", distance, reason_for(id))});
      }
    }
    return true;
  }

  void plan_scene(SceneId id) {
    const std::vector<Shortfall> sides = shortfalls_of(id);
    const bool jumps = std::ranges::any_of(sides, &Shortfall::jump);
    if (!setup_.atlas.volumes(id).empty()) {
      plan_volume(id, sides);
      if (jumps) beyond_neighbours_.push_back(id);
      return;
    }
    const bool by_radius = plan_.by_radius || world_.streaming.radius.load > 0;
    if (sides.empty() || (!by_radius && move_gates(id, sides))) return;
    const auto is_neighbour = [&](const Shortfall& side) {
      return std::ranges::binary_search(setup_.atlas.neighbours(id), side.from);
    };
    const bool walks = !std::ranges::all_of(sides, &Shortfall::jump);
    if (walks && (by_radius || !std::ranges::all_of(sides, is_neighbour)) &&
        (!widest_ || lead_of(id) > lead_of(widest_)))
      widest_ = id;
    beyond_neighbours_.push_back(id);
  }

  void plan_radius() {
    const Reach<double> old = world_.streaming.radius;
    if (!widest_) {
      streaming_.radius = old;
      return;
    }
    const double radius = lead_of(widest_);
    streaming_.radius = {std::max(streaming_.radius.load, radius),
                         std::max(streaming_.radius.activate, radius)};
    values_.push_back({{"streaming", "radius"},
                       fmt::format("{{load: {}, activate: {}}}", number_text(streaming_.radius.load),
                                   number_text(streaming_.radius.activate)),
                       reason_for(widest_)});
  }

  void plan_neighbours() {
    constexpr int deepest = 32;
    Reach<int>& depth = streaming_.neighbours;
    SceneId neediest;
    for (const SceneId id : beyond_neighbours_) {
      while (depth.activate < deepest && !setup_.atlas.neighbours(id).empty()) {
        std::vector<Shortfall> sides = shortfalls_of(id);
        std::erase_if(sides,
                      [&](const Shortfall& side) { return !side.jump && !setup_.atlas.volumes(id).empty(); });
        if (sides.empty()) break;
        const bool reads = sides.front().want == Want::loaded && depth.load < deepest;
        ++(reads ? depth.load : depth.activate);
        depth.load = std::max(depth.load, depth.activate);
        neediest = id;
      }
    }
    const Reach<int> old = world_.streaming.neighbours;
    if (depth.load == old.load && depth.activate == old.activate) return;
    values_.push_back({{"streaming", "neighbours"},
                       fmt::format("{{load: {}, activate: {}}}", depth.load, depth.activate),
                       neediest ? reason_for(neediest)
                                : "Every scene is still ready in time with fewer neighbours loaded."});
  }

  WorldFacts facts_;
  const Setup& setup_;
  const World& world_;
  const Plan& plan_;
  StreamingSettings streaming_;  // as planned so far
  Duration delay_;

  std::map<VolumeId, Reshaped> shapes_;
  SceneId widest_;  // sets the radius
  std::vector<SceneId> beyond_neighbours_;
  std::vector<TunedValue> values_;
};

}  // namespace

std::vector<TunedValue> plan_triggers(const Setup& setup, const Plan& plan) {
  return plan.queue ? TriggerPlanner(setup, plan).take() : std::vector<TunedValue>{};
}

}  // namespace levelsim::analysis
