#pragma once

#include <string>
#include <vector>

#include "levelsim/atlas.h"
#include "sim/model/platform.h"

namespace levelsim {

struct PlayerSettings {
  double speed = 5;              // world units a second
  std::optional<double> sprint;  // the top speed, if it is more than `speed`
  Point viewpoint;               // from the body
};

struct CheckSettings {
  Duration settle_limit = 10min;  // the longest that a wait, or settling, may take
  int thrash_loads = 3;
  Duration thrash_window = 10s;
};

// The link between the host and each client, the same in each direction.
struct NetworkSettings {
  Duration latency = 40ms;
  Duration jitter = 10ms;  // a message takes longer by up to this, evenly
  Chance loss;             // of each sending
  Duration resend = 200ms;
  Duration keep_alive = 1s;
  std::optional<Duration> timeout = 10s;  // of silence, after which a peer is dropped
};

// Everything that a world file says.
struct WorldFile {
  World world;
  Platform platform;
  PlayerSettings players;
  CheckSettings checks;
  std::vector<std::string> sources;  // the path of each file that was read for it
  NetworkSettings network;
};

// A world file made ready for any number of runs.
struct Setup : WorldFile {
  explicit Setup(WorldFile file) : WorldFile(std::move(file)), atlas(world) {}

  Atlas atlas;
};

}  // namespace levelsim
