#pragma once

#include "sim/advice/survey/approach.h"
#include "sim/advice/survey/timing.h"

namespace levelsim::advice {

// A walk at the top speed that gets to a scene before the scene is sure to be active.
struct Shortfall {
  SceneId scene, from;
  bool jump = false;
  Approach approach;
  Want want = Want::loaded;  // `active`: it is read in time, but asked to show itself too late
  Span time;                 // that the scene needs
  double missing = 0;        // world units to add to the lead, with a margin for rounding
};

// What is taken as given in the search for one scene's shortfalls.
struct Premises {
  const StreamingSettings& streaming;
  std::span<const SwitcherId> gates;  // the scene's switchers
  Duration delay{};                   // by other scenes
};

// The worst from each scene that leads into this one, worst first.
std::vector<Shortfall> find_shortfalls(const Setup& setup, const Doors& doors, SceneId scene,
                                       const Premises& premises);

// The lead in world units that is sure to cover that time.
double safe_lead(const Setup& setup, Duration time);

}  // namespace levelsim::advice
