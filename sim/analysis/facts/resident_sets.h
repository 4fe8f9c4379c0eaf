#pragma once

#include <map>

#include "sim/model/setup.h"

namespace levelsim::analysis {

// The scenes that players who have spread out need in memory at once.
struct ResidentSet {
  LevelId level;
  std::vector<SceneId> player_scenes;  // the ground of each player who adds anything
  std::vector<Place> places;           // where each of those players stands
  std::vector<SceneId> scenes;         // the fixed ones first
  std::size_t fixed = 0;               // the number of scenes that are in memory wherever the players stand
  std::int64_t weight = 0;             // bytes or objects, by the measure asked for
};

enum class Measure : std::uint8_t { memory, objects };

// The different sets of scenes that one player can need, by places sampled all over the ground.
class PlaceSamples {
 public:
  explicit PlaceSamples(const Setup& setup);

  // Each player in turn goes where it adds most, so the set can occur but a heavier one may exist.
  // No level stands for the open world.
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
// The memory of the scenes together, with shared assets counted once.
Bytes memory_of(const World& world, std::span<const SceneId> scenes);

}  // namespace levelsim::analysis
