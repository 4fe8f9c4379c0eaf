#include "players/player_needs.h"

namespace levelsim::core {

void GateSensor::sense(const World& world, const std::vector<std::uint32_t>& inside) {
  for (const std::uint32_t region : inside) {
    if (!std::ranges::binary_search(inside_, region)) switchers_.enter(world, Gate::of_region(region));
  }
  inside_ = inside;
}

void GateSensor::start_at_entrance(const Atlas& atlas, SpaceId space) {
  switchers_ = SwitcherState::at_entrance(atlas, atlas.world().spaces[space].level);
}

void GateSensor::walk_from_entrance(const Atlas& atlas, Place to) {
  *this = {};
  const std::vector<SceneId> scenes = atlas.scenes_at(to);
  if (scenes.empty()) return;
  Place at = atlas.entrance(atlas.world().spaces[to.space].level);
  const std::optional<std::vector<Waypoint>> route = atlas.route(at, scenes.front(), to.point);
  if (!route) return;
  start_at_entrance(atlas, to.space);
  RegionFollower follower;
  for (const Waypoint& waypoint : *route) {
    if (waypoint.jump) at = waypoint.place;
    // The pace only has to keep the crossings apart.
    follower.start(atlas, Layer::gates, at.space, {at.point, waypoint.place.point, Time{}, Time{1000s}});
    sense(atlas.world(), follower.inside());
    while (follower.step(never)) sense(atlas.world(), follower.inside());
    at = waypoint.place;
  }
}

void NeedCollector::add(const SceneNeed& added) {
  const auto known = std::ranges::lower_bound(needs_, added.scene, {}, &SceneNeed::scene);
  if (known == needs_.end() || known->scene != added.scene) {
    needs_.insert(known, added);
  } else {
    known->want = std::max(known->want, added.want);
    known->blocking = known->blocking || added.blocking;
  }
}

void NeedCollector::add_neighbours(const std::vector<std::uint32_t>& ground) {
  const Reach<int> reach = atlas_.world().streaming.neighbours;
  const auto visit = [&](SceneId scene) {
    if (is_reached_[scene]) return false;
    is_reached_[scene] = true;
    reached_.push_back(scene);
    return true;
  };
  for (const std::uint32_t scene : ground) visit(SceneId(scene));
  std::size_t next = 0;
  for (int depth = 1; depth <= reach.load && next < reached_.size(); ++depth) {
    for (const std::size_t end = reached_.size(); next < end; ++next) {
      for (const SceneId neighbour : atlas_.neighbours(reached_[next])) {
        if (visit(neighbour)) add({neighbour, neighbour_want(reach, depth)});
      }
    }
  }
  for (const SceneId scene : reached_) is_reached_[scene] = false;
  reached_.clear();
}

}  // namespace levelsim::core
