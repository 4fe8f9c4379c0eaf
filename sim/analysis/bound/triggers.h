#pragma once

// The scenes that a player asks for by standing in a place. Gates are left out: they depend on the way taken.

#include <map>

#include "levelsim/phase.h"
#include "sim/model/setup.h"

namespace levelsim::analysis {

// Volumes that start disabled count, since a script can enable them.
std::map<SceneId, Want> wanted_at(const Setup& setup, Place place);

struct Trigger {
  enum class Kind : std::uint8_t { none, volume, gates, radius, neighbour };

  Kind kind = Kind::none;
  std::uint32_t index = 0;  // of the volume, the switcher or the neighbouring scene

  explicit operator bool() const { return kind != Kind::none; }
};

// A region in which a player wants one particular scene.
struct Zone {
  Trigger trigger;
  SpaceId space;
  Shape shape;
  Want want = Want::active;
  Point offset;  // from the body to the point that is tested
  bool blocks = false;
  Box extent = bounds_of(shape).moved(offset * -1);  // of the players' bodies that the zone holds

  bool holds(Place place) const { return place.space == space && contains(shape, place.point + offset); }
};

// Every zone of the scene but its own ground, with `streaming` in place of the world's.
std::vector<Zone> zones_of(const Setup& setup, SceneId scene, const StreamingSettings& streaming);

// A level's scenes and persistent ones are active wherever players walk.
inline bool is_streamed(const Scene& scene) { return !scene.persistent && !scene.level; }

}  // namespace levelsim::analysis
