#pragma once

#include <map>

#include "sim/model/setup.h"

namespace levelsim::analysis {

// Players who have spread out, and all that they then need at once.
struct ResidentSet {
  LevelId level;
  std::vector<SceneId> player_scenes;  // of each player who adds anything
  std::vector<Place> places;           // where in those they stand
  std::vector<SceneId> scenes;         // first those that are in memory wherever the players stand
  std::size_t fixed = 0;               // how many those are
  std::int64_t weight = 0;
};

enum class Measure : std::uint8_t { memory, objects };

// The different sets of scenes that one player can need, by places sampled all over the ground.
class PlaceSamples {
 public:
  explicit PlaceSamples(const Setup& setup);

  // Each player in turn goes where it adds most, so the crowd is real but a heavier one may exist.
  // Without a level, in the open world.
  ResidentSet heaviest(LevelId level, int players, Measure measure) const;

 private:
  struct Sample {
    SceneId ground;
    Place place;
    std::vector<SceneId> scenes;
  };

  void sample(LevelId level);

  const Setup& setup_;
  std::map<LevelId, std::vector<Sample>> samples_;
};

// The scenes that can be walked to from where players arrive, sorted.
std::vector<SceneId> walkable_scenes(const Atlas& atlas, LevelId level);
// Each level, and before them no level if the world starts outside any.
std::vector<LevelId> places_of_play(const World& world);
// Whether an unload leaves anything for a sweep.
bool leaves_garbage(const World& world);
// Shared assets count once.
Bytes memory_of(const World& world, std::span<const SceneId> scenes);

}  // namespace levelsim::analysis
