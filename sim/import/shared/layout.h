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

// The pairs that overlap, share an edge or share a corner, as seen from above. Throws InputError, which names
// `file`, if there are over a million.
IndexPairs meeting_pairs(std::span<const Box> boxes, const std::string& file);

// The scenes of one space that overlap or share an edge.
ScenePairs touching_scenes(const ImportedWorld& imported);

// Gives a scene that has no bounds, or hardly any, enough to walk in at the world's speed.
void make_walkable(SceneId scene, ImportedWorld& imported, bool flat);
void give_own_space(SceneId scene, ImportedWorld& imported);

// For engines whose scenes each have their own origin. Those that fit together as tiles stay in the open
// world, and are returned as pairs; every other gets a space of its own.
ScenePairs arrange_in_spaces(ImportedWorld& imported, bool flat);

struct SceneJoins {
  ScenePairs adjacent;         // walked between where they meet
  ScenePairs links;            // one names the other, so they get a door unless they are adjacent
  bool join_the_rest = false;  // by doors, in the order of the scenes
  // Where the project has a door, by the scene that holds it and then its far side.
  std::map<std::pair<SceneId, SceneId>, Point> door_places;
};

// Fills in each level's `next` from the links. A level that they do not lead to from the start, which must be
// set, is assumed to follow the level before it.
void join_levels(std::span<const std::pair<LevelId, LevelId>> links, ImportedWorld& imported);

// Fills in the neighbours, and a portal for each door.
void join_scenes(const SceneJoins& joins, ImportedWorld& imported);

}  // namespace levelsim
