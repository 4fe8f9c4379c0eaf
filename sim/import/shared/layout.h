#pragma once

#include <map>
#include <span>

#include "sim/import/import.h"

namespace levelsim {

using ScenePairs = std::vector<std::pair<SceneId, SceneId>>;
using IndexPairs = std::vector<std::pair<std::size_t, std::size_t>>;

enum class Contact : std::uint8_t { apart, corner, edge, overlap };

// Heights are ignored: this is as seen from above.
Contact contact_of(const Box& a, const Box& b);
double shared_area(const Box& a, const Box& b);

// The pairs that overlap, share an edge or share a corner, as seen from above. Throws InputError, which names
// `file`, if there are over a million.
IndexPairs meeting_pairs(std::span<const Box> boxes, const std::string& file);

// The scenes of one space that overlap or share an edge.
ScenePairs touching_scenes(const ImportedWorld& imported);

// The boxes that lie side by side as tiles do, with at most a small gap or seam. Those that lie on top of one
// another, as levels do that were each built around the origin, are in no pair. Throws as `meeting_pairs`
// does.
IndexPairs side_by_side_pairs(std::span<const Box> boxes, const std::string& file);

struct WalkableBox {
  Box box;
  bool is_assumed = false;
};

// The box, grown where it is too small to walk in at this speed.
WalkableBox walkable_box(Box box, bool flat, double speed);
// Gives a scene that has no bounds, or hardly any, enough to walk in at the world's speed.
void make_walkable(SceneId scene, ImportedWorld& imported, bool flat);
void give_own_space(SceneId scene, ImportedWorld& imported);

struct SceneJoins {
  ScenePairs adjacent;         // walked between where they meet
  ScenePairs links;            // one names the other, so they get a door unless they are adjacent
  bool join_the_rest = false;  // by doors, in the order of the scenes
  // Where the project has a door, by the scene that holds it and then its far side.
  std::map<std::pair<SceneId, SceneId>, Point> door_places;
  ScenePairs walkable;  // walked between, but loaded by triggers and not as neighbours
  ScenePairs guesses;   // get a door that is marked as assumed
};

// Also makes its far side a `next` of its level.
void add_exit(LevelExit exit, ImportedWorld& imported);

// Fills in each level's `next` from the links. A level that they do not lead to from the start, which must be
// set, is assumed to follow the level before it.
void join_levels(std::span<const std::pair<LevelId, LevelId>> links, ImportedWorld& imported);

// Fills in the neighbours, and a portal for each door.
void join_scenes(const SceneJoins& joins, ImportedWorld& imported);

}  // namespace levelsim
