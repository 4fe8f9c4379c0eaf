#pragma once

#include "flow/flow.h"

namespace levelsim::core {

// What every machine has, whether it plays alone, hosts or joins.
struct Parts {
  Parts(const Atlas& atlas, Streamer::Client& client)
      : world(atlas.world()),
        offsets(world.spaces.size()),
        streamer(world, client),
        tracker(atlas, offsets, streamer),
        persistence(world),
        phases(world),
        levels(atlas, offsets, streamer),
        stages(atlas, phases, levels, streamer, tracker) {}

  const World& world;
  Offsets offsets;
  Streamer streamer;
  Tracker tracker;
  Persistence persistence;
  Phases phases;
  Levels levels;
  Stages stages;
};

}  // namespace levelsim::core
