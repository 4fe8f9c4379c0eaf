#pragma once

#include "sim/import/unreal/package/actors.h"

namespace levelsim::unreal {

// An entry of a map's Levels window.
struct StreamingLevel {
  std::string package;
  bool always_loaded = false, initially_loaded = false, blocks = false;
  Affine transform;
  std::vector<std::string> volumes;  // the names of the actors that drive it
  std::optional<Duration> unload_interval;
};

// What a World Composition knows of a tile.
struct Tile {
  Point position;                  // from its parent's
  std::optional<Box> bounds;       // of its actors
  std::optional<double> distance;  // within which it is loaded; none: scripts load it
  std::string parent;              // the package of another tile
};

// A runtime grid of a World Partition.
struct Grid {
  std::string name;
  double cell_size = 0, loading_range = 0;
};

struct Map {
  std::vector<Actor> actors;
  std::vector<StreamingLevel> sublevels;
  bool has_external_actors = false, is_composition = false;
  std::optional<Tile> tile;
  std::vector<Grid> grids;     // none unless a World Partition streams the map
  bool has_game_mode = false;  // of its own, in place of the project's
};

// The actors are those in the package itself. Nothing if it has no level, like the redirector that a rename
// leaves behind. Throws InputError.
std::optional<Map> read_map(const Package& package, const MeshBounds& mesh_bounds,
                            std::vector<std::string>& warnings);

}  // namespace levelsim::unreal
