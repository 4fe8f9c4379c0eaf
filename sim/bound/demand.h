#pragma once

#include "sim/bound/bound.h"

namespace levelsim::bound {

// All that can ever be asked of a scene.
struct Demand {
  bool wanted = false;
  bool active = false;
  bool dormant = false;   // it can be wanted as merely loaded, which turns an activation round half way
  bool blocking = false;  // its read can stall the frame, and it is then activated at once
  LevelId only_with;      // it is in memory only while this level is current, coming or going
};

Table<SceneId, Demand> find_demands(const Setup& setup, const Conduct& conduct);

}  // namespace levelsim::bound
