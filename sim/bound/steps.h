#pragma once

#include "levelsim/world.h"

namespace levelsim::bound {

// The steps in which the manager brings a scene up, each in frames of its own.
struct Steps {
  Steps(const World& world, const Scene& scene) : bulk(scene.counts) {
    const bool rationed = world.streaming.activation.mode != Slicing::Mode::all_at_once;
    if (!scene.sliced) return;
    group = std::min(world.streaming.collider_group, scene.counts.colliders);
    if (group > 0) bulk.colliders = 0;
    if (rationed && world.engine.disable_pass) disabled = scene.counts.objects;
    if ((rationed || group > 0) && world.guards.bodies_last) std::swap(bodies, bulk.bodies);
  }

  Counts bulk;                                       // cut into even slices
  std::int64_t disabled = 0, group = 0, bodies = 0;  // each done whole
};

}  // namespace levelsim::bound
