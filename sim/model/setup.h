#pragma once

#include <string>
#include <vector>

#include "levelsim/atlas.h"
#include "sim/model/enum_names.h"
#include "sim/model/platform.h"

namespace levelsim {

struct PlayerSettings {
  double speed = 5;              // world units a second
  std::optional<double> sprint;  // the top speed, if it is more than `speed`
  Point viewpoint;               // from the body
  double look = 0;               // how far roaming may move the viewpoint from there
  std::optional<int> count;      // how many roam, unless the roam or --players says
};

struct CheckSettings {
  Duration settle_limit = 10min;  // the longest that a wait, or settling, may take
  int thrash_loads = 3;
  Duration thrash_window = 10s;
  std::optional<Duration> load_time;  // the longest that a loading screen may stay up
};

// What reports must know of the world's geometry. It changes nothing in a run.
struct Layout {
  bool y_down = false;   // the game's editor draws y downwards
  bool assumed = false;  // most places and ways between scenes are an importer's guesses
};

// Where in a level the game's trigger for a transition lies.
struct LevelExit {
  std::string name;
  LevelId from, to;  // `to` is among the `next` of `from`
  Shape shape;
};

// A component that a world file puts on the wait list.
struct DeclaredParticipant {
  struct Takes {
    Duration least{}, most{};
  };

  std::string name;
  EnumMap<Phase, std::optional<Takes>> phases;  // how long it takes to report in each
  SceneId owner;                                // it exists while this scene does; none: always
  std::vector<std::string> tags;
  bool game_clock = false;  // a pause stops it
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
  Layout layout;
  std::vector<LevelExit> exits;
  std::vector<DeclaredParticipant> participants;
};

// A world file made ready for any number of runs.
struct Setup : WorldFile {
  explicit Setup(WorldFile file) : WorldFile(std::move(file)), atlas(world) {}

  Atlas atlas;
};

}  // namespace levelsim
