#pragma once

#include <memory>
#include <utility>

#include "flow/transition_manager.h"

namespace levelsim::core {

// The systems that every machine has, whether it plays alone, hosts or joins.
struct Systems {
  Systems(const Atlas& atlas, std::unique_ptr<Streaming> owned, PlayerTracker::Follows follows)
      : world(atlas.world()),
        offsets(world.spaces.size()),
        owned_streaming(std::move(owned)),
        streaming(*owned_streaming),
        tracker(atlas, offsets, streaming, follows),
        persistence(world),
        phases(world),
        levels(atlas, offsets, streaming),
        actions(atlas, phases, levels, streaming, tracker) {}

  const World& world;
  Offsets offsets;
  std::unique_ptr<Streaming> owned_streaming;
  Streaming& streaming;
  PlayerTracker tracker;
  Persistence persistence;
  PhaseBarrier phases;
  Levels levels;
  PhaseActions actions;
};

}  // namespace levelsim::core
