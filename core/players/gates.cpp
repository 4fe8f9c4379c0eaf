#include "players/gates.h"

namespace levelsim::core {

void Gates::enter(const World& world, std::uint32_t gate) {
  const SwitcherId switcher(gate / 2);
  const std::uint32_t side = gate % 2;
  const auto passage = std::ranges::find(passages_, switcher, &Passage::switcher);
  if (passage == passages_.end()) {
    passages_.push_back({switcher, side});
  } else if (passage->last_gate != side) {
    passage->last_gate = side;
    std::erase(needed_, world.switchers[switcher].scene);
    if (side == 1) needed_.push_back(world.switchers[switcher].scene);
  }
}

void Gates::sense(const World& world, const std::vector<std::uint32_t>& inside) {
  for (const std::uint32_t gate : inside) {
    if (!std::ranges::binary_search(inside_, gate)) enter(world, gate);
  }
  inside_ = inside;
}

void Gates::walk_from_entrance(const Atlas& atlas, Place to) {
  *this = {};
  if (atlas.is_empty(Layer::gates)) return;
  const std::vector<SceneId> scenes = atlas.scenes_at(to);
  if (scenes.empty()) return;
  Place at = atlas.entrance(atlas.world().spaces[to.space].level);
  Follower follower;
  for (const Waypoint& waypoint :
       atlas.route(at, scenes.front(), to.point).value_or(std::vector<Waypoint>{})) {
    if (waypoint.jump) at = waypoint.place;
    // The pace only has to keep the crossings apart.
    follower.start(atlas, Layer::gates, at.space, {at.point, waypoint.place.point, Time{}, Time{1000s}});
    sense(atlas.world(), follower.inside());
    while (follower.step(never)) sense(atlas.world(), follower.inside());
    at = waypoint.place;
  }
}

}  // namespace levelsim::core
