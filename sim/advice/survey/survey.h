#pragma once

#include "sim/advice/survey/crowd.h"
#include "sim/advice/survey/gate_walk.h"
#include "sim/advice/survey/shortfall.h"
#include "sim/bound/demand.h"

namespace levelsim::advice {

// What can be known of a world without playing it. The setup must outlive it.
struct Survey {
  Survey(const Setup& world_setup, int most_players);

  const Setup& setup;
  const World& world;
  int players;
  Doors doors;
  Table<SceneId, bound::Demand> demands;
  Table<SceneId, std::vector<SwitcherId>> switchers;
  Table<SceneId, std::vector<Bypass>> bypasses;
};

}  // namespace levelsim::advice
