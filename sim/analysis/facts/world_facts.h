#pragma once

#include "sim/analysis/bound/situation.h"
#include "sim/analysis/facts/approach.h"
#include "sim/analysis/facts/gate_walk.h"
#include "sim/analysis/facts/resident_sets.h"
#include "sim/analysis/facts/timing.h"

namespace levelsim::analysis {

// A walk at the top speed that gets to a scene before the scene is sure to be active.
struct Shortfall {
  SceneId scene, from;
  bool jump = false;
  Approach approach;
  Want want = Want::loaded;  // `active`: the scene is read in time, but asked to show itself too late
  TimeRange time;            // what the scene needs to become active
  Duration reached{};        // a part of `time.most` that some run is sure to take
  double missing = 0;        // world units to add to the lead, with a margin for rounding
};

// What is taken as given in the search for one scene's shortfalls.
struct ShortfallOptions {
  const StreamingSettings& streaming;
  std::span<const SwitcherId> gates;  // the scene's switchers
  Duration delay{};                   // what other scenes add to the time that this one needs
};

// The worst shortfall from each scene that leads into this one, worst first.
std::vector<Shortfall> find_shortfalls(const Setup& setup, const Doors& doors, SceneId scene,
                                       const ShortfallOptions& options);

// The lead in world units that is sure to cover `time`.
double safe_lead(const Setup& setup, Duration time);

// What can be known of a world without playing it. The setup must outlive this object.
struct WorldFacts {
  WorldFacts(const Setup& world_setup, int most_players);

  const Setup& setup;
  const World& world;
  int players;
  Doors doors;
  Table<SceneId, Demand> demands;
  Table<SceneId, std::vector<SwitcherId>> switchers;
  Table<SceneId, std::vector<Bypass>> bypasses;
};

}  // namespace levelsim::analysis
