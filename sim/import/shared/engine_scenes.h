#pragma once

#include <span>

#include "sim/import/import.h"
#include "sim/import/shared/extent.h"
#include "sim/import/shared/file_graph.h"
#include "sim/import/shared/project_folder.h"

namespace levelsim {

// A scene file of an engine whose y is up in 3D, with its instances expanded.
struct EngineScene {
  std::string file;
  Counts counts;
  Extent extent;
  bool is_level = false;
};

struct EngineProject {
  std::vector<EngineScene> scenes;  // all that can be read, in the order of play as far as it is known
  std::string first;                // the file that the game starts with, if it says
  std::string level_rule;           // how the levels were told from the rest
  bool flat = false;
};

// Adds the levels, or `all` the scenes, to a world that has its speed: names, bounds, sizes, links and the
// start. Throws InputError if there is none.
void add_engine_scenes(const EngineProject& project, bool all, const ProjectFolder& folder, FileGraph& graph,
                       ImportedWorld& imported);

}  // namespace levelsim
