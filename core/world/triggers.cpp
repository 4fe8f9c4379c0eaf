#include "levelsim/triggers.h"

#include <algorithm>

namespace levelsim {

SwitcherState SwitcherState::at_entrance(const Atlas& atlas, LevelId level) {
  const World& world = atlas.world();
  std::vector<SceneId> scenes = atlas.scenes_at(atlas.entrance(level));
  if (!level && !world.scenes[world.start].bounds) scenes.push_back(world.start);
  SwitcherState state;
  for (const SceneId scene : scenes) {
    if (std::ranges::find(world.switchers, scene, &Switcher::scene) != world.switchers.end())
      state.needed_.push_back(scene);
  }
  return state;
}

void SwitcherState::enter(const World& world, Gate gate) {
  const auto last = std::ranges::find(last_gates_, gate.switcher, &Gate::switcher);
  if (last == last_gates_.end()) {
    last_gates_.push_back(gate);
    return;
  }
  if (last->side == gate.side) return;
  last->side = gate.side;
  const SceneId scene = world.switchers[gate.switcher].scene;
  std::erase(needed_, scene);
  if (gate.side == 1) needed_.push_back(scene);
}

}  // namespace levelsim
