#pragma once

#include <array>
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
  std::vector<std::string> assets;
  bool bounds_assumed = false, size_assumed = false;
  std::optional<Bytes> memory;
  bool persistent = false;
  std::int64_t tiles = 0;  // only reported: they cost nothing to activate
};

// Files that the same scenes share.
struct ImportedAsset {
  std::string name;  // of its largest file
  Bytes size;
  std::optional<Bytes> memory;
  std::vector<std::string> files;
};

// Joins two neighbours that do not meet. Where it stands is always assumed.
struct ImportedDoor {
  struct End {
    std::size_t scene = 0;
    Point at;
  };

  std::array<End, 2> ends;
  bool assumed = false;  // that there is one at all
};

// A value that the project does not state.
struct Assumption {
  std::string key;  // the key of the world, or of its scenes, that it bears on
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
  std::string engine;  // a preset's name, or empty
  std::vector<ImportedAsset> assets;
  std::vector<ImportedDoor> doors;
  std::vector<std::string> left_out;  // scene files that are not levels
  int streaming_steps = 2;            // from a player, within which scenes are active
  bool has_memory_ceiling = true;
  Duration activation_budget = 4ms;  // of each frame
};

// For an importer that has found no scene. The warnings say why.
[[noreturn]] void fail_for_want_of_scenes(const std::string& path, const ImportedWorld& world);

// `path` is a project's entry file, or the folder that holds it. `all` also takes the scene files that are
// not levels, where its format has such files. Throws InputError.
ImportedWorld import_project(const std::string& path, bool all);

// A world file that runs as it is, with each assumption marked by a comment.
std::string world_yaml(const ImportedWorld& world);
// Whether this is the text of `world_yaml`, with nothing changed since.
bool is_untouched_import(std::string_view text);
// A world for the user's own values, which extends the imported one at `imported_path`.
std::string settings_yaml(const ImportedWorld& world, const std::string& imported_path);
std::string import_json(const ImportedWorld& world);
// For the terminal: what was found, the warnings and the assumptions. Ends with a newline.
std::string import_summary(const ImportedWorld& world);

}  // namespace levelsim
