#pragma once

// What each kind of trigger asks of a scene, and how the atlas numbers the triggers' regions.

#include <vector>

#include "levelsim/atlas.h"
#include "levelsim/phase.h"

namespace levelsim {

struct SceneNeed {
  SceneId scene;
  Want want = Want::none;
  bool blocking = false;

  constexpr bool operator==(const SceneNeed&) const = default;
};

// What a viewpoint inside a volume needs of each of the volume's scenes.
constexpr SceneNeed volume_need(Usage usage, SceneId scene) {
  const Want unshown = usage == Usage::load_hidden ? Want::loaded : Want::kept;
  return {scene, shows(usage) ? Want::active : unshown, is_blocking(usage)};
}

// What a player needs of a scene that is `steps` neighbours away from the scene that the player stands in.
constexpr Want neighbour_want(Reach<int> reach, int steps) {
  if (steps > reach.load) return Want::none;
  return steps <= reach.activate ? Want::active : Want::loaded;
}

// A scene has two regions in Layer::radius: one for Want::loaded and one for Want::active.
constexpr std::uint32_t radius_region(SceneId scene, Want want) {
  return 2 * scene.index() + (want == Want::active ? 1 : 0);
}
constexpr SceneNeed radius_need(std::uint32_t region) {
  return {SceneId(region / 2), region % 2 == 1 ? Want::active : Want::loaded};
}

// A region of Layer::gates.
struct Gate {
  SwitcherId switcher;
  std::uint32_t side = 0;  // 0 for gate 1, 1 for gate 2

  static constexpr Gate of_region(std::uint32_t region) { return {SwitcherId(region / 2), region % 2}; }
  constexpr std::uint32_t region() const { return 2 * switcher.index() + side; }
};

// One player's passage through the scene switchers. Gate 1 and then gate 2 needs a scene as active, and the
// reverse releases it. A scene with several switchers is released through any of them.
class SwitcherState {
 public:
  // A player at the entrance needs the scenes there that have a switcher, as if it had walked in.
  static SwitcherState at_entrance(const Atlas& atlas, LevelId level);

  void enter(const World& world, Gate gate);
  const std::vector<SceneId>& needed() const { return needed_; }

 private:
  std::vector<Gate> last_gates_;  // the gate last entered, for each switcher that the player has touched
  std::vector<SceneId> needed_;
};

}  // namespace levelsim
