#pragma once

#include <functional>
#include <span>

#include "levelsim/world.h"
#include "sim/import/shared/extent.h"
#include "sim/import/unreal/package/properties.h"

namespace levelsim::unreal {

struct StreamingVolume {
  std::vector<std::vector<Point>> hulls;
  Usage usage = Usage::load_and_show;
  bool disabled = false, preview_only = false;
};

// Coordinates are those of the actor's map, once `attach_actors` has run.
struct Actor {
  std::string name, label, class_name;
  std::string file;                 // its own, if it is an external actor
  std::string attached_to;          // an actor in another file
  std::optional<Affine> transform;  // none: it has no place, like the level's script
  Counts counts;
  Extent solid;            // of what can be stood on or walked into
  bool is_global = false;  // it bears on the whole map, like the sky, so its place means nothing
  bool is_spatial = true;  // a World Partition may stream it
  std::string grid;        // the partition's grid that it asks for
  std::string instance;    // the package of the map of which it is a level instance
  std::optional<StreamingVolume> volume;
  std::vector<std::string> texts;  // the values that the designer gave it, which may name a map
};

// False also for what is not a number, which huge scales can multiply to.
inline bool is_in_range(Point point) { return length(point) <= max_imported_coordinate; }

// The box around the static mesh in a package, if it is known.
using MeshBounds = std::function<std::optional<Box>(const std::string& package)>;

// An actor that cannot be decoded counts as one object without a place, and adds a warning.
std::vector<Actor> read_actors(const Package& package, std::span<const PackageObject* const> actors,
                               const MeshBounds& mesh_bounds, std::vector<std::string>& warnings);
// The actor in a file of __ExternalActors__, or null.
const PackageObject* find_external_actor(const Package& package);
// Moves each actor that is attached to one in another file by that actor's transform. Hulls that are then
// empty or out of range are dropped.
void attach_actors(std::vector<Actor>& actors);

// Of the static mesh that a package holds, if it holds one. Throws InputError.
std::optional<Box> read_mesh_bounds(const Package& package);

}  // namespace levelsim::unreal
