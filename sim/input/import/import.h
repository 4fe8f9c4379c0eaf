#pragma once

#include <optional>
#include <string>
#include <vector>

#include "levelsim/counts.h"
#include "levelsim/geometry.h"
#include "sim/model/input_error.h"

namespace levelsim {

struct ImportedScene {
  std::string name;    // unique in its world
  std::string source;  // the file that holds it, relative to the project's root
  std::string space;   // empty for the open world
  Counts counts;
  Bytes size;
  std::optional<Box> bounds;            // in the project's own units
  std::vector<std::string> neighbours;  // mutual, in the order of the scenes
};

// A value that the project does not state.
struct Assumption {
  std::string key;  // start, platform, streaming, players, or a scene's bounds, size or objects
  std::string text;
};

// What every kind of project is reduced to.
struct ImportedWorld {
  std::string tool;   // that made the project, as "LDtk 1.5.3"
  std::string entry;  // the file that was imported, relative to the project's root
  std::string units;  // of the bounds, as "pixels, y down"
  std::vector<ImportedScene> scenes;
  std::string start;
  double speed = 5;                   // units a second
  std::vector<std::string> warnings;  // each "file: cause"
  std::vector<Assumption> assumptions;
};

// `path` is a project's entry file, or the folder that holds it. `all` also takes the scene files that the
// project does not list, where its format has such files. Throws InputError.
ImportedWorld import_project(const std::string& path, bool all);

// A world file that runs as it is, with each assumption marked by a comment.
std::string world_yaml(const ImportedWorld& world);
std::string import_json(const ImportedWorld& world);
// For the terminal: what was found, the warnings and the assumptions. Ends with a newline.
std::string import_summary(const ImportedWorld& world);

}  // namespace levelsim
