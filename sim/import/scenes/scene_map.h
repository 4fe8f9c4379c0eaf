#pragma once

// Where a project's scenes lie, and what each does to those that it names. Scenes go by their index in the
// project.

#include "sim/import/scenes/engine_project.h"
#include "sim/import/shared/layout.h"

namespace levelsim {

struct PlacedScene {
  Affine placement;  // in the engine's axes
  WalkableBox bounds;
  bool is_place = false;
  bool is_placed = false;  // by another scene or by its name, and not only by its own coordinates
  bool is_cell = false;
  SceneReach reach;
};

struct SceneLink {
  enum class Kind : std::uint8_t {
    leads,     // to a scene that takes this one's place
    streams,   // a scene that comes and goes beside this one
    sublevel,  // a scene that stays as long as this one
    holds,     // a place that is instanced in a scene that is none
  };

  std::size_t from = 0, to = 0;
  Loading loading = Loading::unknown;
  const SceneLoader* loader = nullptr;
  bool is_listed = false;
  Kind kind = Kind::leads;

  bool has_trigger() const { return loader != nullptr && !loader->shapes.empty(); }
};

struct SceneMap {
  std::vector<PlacedScene> scenes;
  std::map<std::string, std::size_t> index_of;  // by file
  std::vector<SceneLink> links;
  IndexPairs side_by_side;  // tiles of one world, and cells of one grid
};

// Points into `project`. Throws InputError, which names `entry`, if too many scenes overlap.
SceneMap map_scenes(const EngineProject& project, FileGraph& graph, const std::string& entry);

// Finds the scenes that are named after their cell, as "chunk_3_-1" is, and lays each where its name says.
void lay_out_grids(const EngineProject& project, SceneMap& map);

}  // namespace levelsim
