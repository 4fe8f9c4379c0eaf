#pragma once

#include <algorithm>
#include <map>

#include "levelsim/triggers.h"
#include "sim/analysis/facts/doors.h"

namespace levelsim::analysis {

// The state of the switchers after a walk.
struct GateState {
  SwitcherState switchers;
  std::map<SwitcherId, std::uint32_t> last_sides;  // of the gates entered, to tell a search's states apart

  bool needs(SceneId scene) const { return std::ranges::count(switchers.needed(), scene) > 0; }
};

// Takes a player through gates, by core's own rules.
class GateFollower {
 public:
  // With `only`, the gates of other scenes' switchers are ignored.
  explicit GateFollower(const Atlas& atlas, SceneId only = {}) : atlas_(atlas), only_(only) {}

  GateState initial_state(LevelId level) const { return {SwitcherState::at_entrance(atlas_, level), {}}; }
  void arrive(GateState& state, Place place);
  void walk(GateState& state, Place from, Point to);
  // The state after the atlas's route from the entrance, which is what a teleport to the place is given.
  GateState walk_to(SceneId scene, Point to);

 private:
  void enter(GateState& state, std::uint32_t region) const;

  const Atlas& atlas_;
  SceneId only_;
  Trace trace_;
};

// A walk from the entrance into a scene that none of its switchers then asks for.
struct Bypass {
  struct Stop {
    SceneId scene;
    Point at;
  };

  SceneId scene;
  std::vector<Stop> way;  // the last is at the scene's door
};

// The shortest bypass that was found from each scene that leads into this one.
std::vector<Bypass> find_bypasses(const Atlas& atlas, const Doors& doors, SceneId scene,
                                  std::span<const SwitcherId> switchers);

}  // namespace levelsim::analysis
