#include "sim/check/recount.h"

#include <utility>

namespace levelsim::check {
namespace {

using Source = Recount::Change::Source;

}  // namespace

// The search for neighbours is breadth first, with the changes themselves as the queue.
std::span<const Recount::Change> Recount::reach_neighbours(SceneId scene, int step) {
  changes_.assign(1, {.scene = scene});
  const Reach<int> reach = world_.streaming.neighbours;
  visited_.touch(scene) = ++searches_;
  std::size_t next = 0;
  for (int depth = 1; depth <= reach.load && next < changes_.size(); ++depth) {
    const Want want = depth <= reach.activate ? Want::active : Want::loaded;
    for (const std::size_t end = changes_.size(); next < end; ++next) {
      for (const SceneId neighbour : run_state_.setup.atlas.neighbours(changes_[next].scene)) {
        std::uint64_t& visited = visited_.touch(neighbour);
        if (visited != searches_) changes_.push_back({neighbour, want, Source::neighbour, step});
        visited = searches_;
      }
    }
  }
  return std::span(changes_).subspan(1);
}

std::span<const Recount::Change> Recount::pass_gate(Name who, std::uint32_t region) {
  changes_.clear();
  enter_gate(who, region);
  return changes_;
}

bool Recount::enable(VolumeId volume, bool enabled) {
  const bool changed = is_enabled(volume) != enabled;
  switched_.touch(volume) = enabled;
  return changed;
}

void Recount::enter_gate(Name who, std::uint32_t region) {
  const SwitcherId switcher(region / 2);
  const std::uint32_t gate = region % 2;
  std::vector<Gates>& all = gates_.touch(who);
  const auto gates = std::ranges::lower_bound(all, switcher, {}, &Gates::switcher);
  if (gates == all.end() || gates->switcher != switcher) {
    all.insert(gates, {switcher, gate});
    return;
  }
  if (std::exchange(gates->last, gate) == gate) return;
  const SceneId scene = world_.switchers[switcher].scene;
  std::vector<SceneId>& needed = switched_on_.touch(who);
  const int step = static_cast<int>(gate) - static_cast<int>(std::erase(needed, scene));
  if (gate == 1) needed.push_back(scene);
  if (step != 0) changes_.push_back({scene, Want::active, Source::trigger, step});
}

std::span<const Recount::Change> Recount::relocate(Name who) {
  changes_.clear();
  const Atlas& atlas = run_state_.setup.atlas;
  if (atlas.is_empty(Layer::gates)) return changes_;
  for (const SceneId scene : switched_on_[who])
    changes_.push_back({scene, Want::active, Source::trigger, -1});
  switched_on_.touch(who).clear();
  gates_.touch(who).clear();

  const Player& player = run_state_.players[who];
  const std::optional<Point> offset = run_state_.levels.offset(player.space);
  if (!offset || player.inside(Layer::ground).empty()) return changes_;
  const Place entrance = atlas.entrance(world_.spaces[player.space].level);
  const SceneId goal(player.inside(Layer::ground).front());
  if (const auto way = atlas.route(entrance, goal, player.leg.at(run_state_.clock.now) - *offset)) {
    start_at_entrance(who, entrance);
    walk_gates(who, entrance, *way);
  }
  return changes_;
}

// A player at the entrance is behind the gates of the scenes there.
void Recount::start_at_entrance(Name who, Place entrance) {
  std::vector<SceneId>& needed = switched_on_.touch(who);
  for (const Switcher& switcher : world_.switchers) {
    const Scene& scene = world_.scenes[switcher.scene];
    const bool is_there =
        scene.bounds ? scene.bounds->contains(entrance.point) : switcher.scene == world_.start;
    if (!is_there || scene.space != entrance.space || std::ranges::count(needed, switcher.scene) > 0)
      continue;
    needed.push_back(switcher.scene);
    changes_.push_back({switcher.scene, Want::active, Source::trigger, 1});
  }
}

void Recount::walk_gates(Name who, Place from, const std::vector<Waypoint>& way) {
  const Atlas& atlas = run_state_.setup.atlas;
  const auto land = [&](Place place) {
    atlas.trace(Layer::gates, place.space, Leg::standing(place.point, {}), trace_);
    for (const std::uint32_t region : trace_.inside) enter_gate(who, region);
  };
  land(from);
  for (const Waypoint& waypoint : way) {
    if (waypoint.jump) {
      land(waypoint.place);
    } else {
      // Only the order of the crossings matters, so any long time will do.
      atlas.trace(Layer::gates, from.space, {from.point, waypoint.place.point, Time(), Time(1h)}, trace_);
      for (const Crossing& crossing : trace_.crossings) {
        if (crossing.inside) enter_gate(who, crossing.region);
      }
    }
    from = waypoint.place;
  }
}

void Recount::forget() {
  gates_.clear();
  switched_on_.clear();
  switched_.clear();
}

}  // namespace levelsim::check
