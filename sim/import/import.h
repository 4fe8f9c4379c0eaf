#pragma once

#include <set>
#include <string>
#include <vector>

#include "sim/base/input_error.h"
#include "sim/model/name_index.h"
#include "sim/model/setup.h"

namespace levelsim {

struct ProjectSource {
  std::string path;      // a project's entry file, or the folder that holds it
  bool all = false;      // also take the scene files that are not levels, where the format has such files
  std::string encoding;  // of text files without a byte-order mark; empty for UTF-8
};

// Where a scene came from, and which of its values the project does not state.
struct SceneNotes {
  std::string source;  // the file that holds the scene, relative to the project's root
  bool bounds_assumed = false, size_assumed = false;
  std::int64_t tiles = 0;      // only reported: they cost nothing to activate
  bool place_assumed = false;  // nothing in the project says where it lies, or how players get to it
};

// An Unreal map as its package has it, whatever became of it in the world.
struct ImportedMap {
  std::string source;
  std::int64_t actors = 0;
  std::vector<std::string> sublevels;  // package names
  std::vector<Box> volumes;            // around each streaming volume, in Unreal's own coordinates
};

// A value that the project does not state.
struct Assumption {
  std::string key;  // the key of the world, or of its scenes, that it bears on
  std::string text;
};

// The world that an importer fills, and its notes on that world.
struct ImportedWorld : WorldFile {
  std::string tool;   // that made the project, as "LDtk 1.5.3"
  std::string entry;  // the file that was imported, relative to the project's root
  std::string units;  // of the coordinates, as "pixels, y down"
  Table<SceneId, SceneNotes> scene_notes;
  Table<AssetId, std::vector<std::string>> asset_files;
  std::set<std::size_t> assumed_portals;  // indices of those that no link in the project stands for
  std::set<VolumeId> assumed_volumes;     // those that stand for a script's calls, and have no trigger
  std::set<LevelId> assumed_next;         // the levels that were given a `next` that no link stands for
  std::vector<std::string> left_out;      // scene files that are not levels
  std::vector<std::string> warnings;      // each "file: cause"
  std::vector<Assumption> assumptions;
  std::vector<ImportedMap> maps;

  // Sets the engine and its own streaming settings, over which an importer lays what the project states.
  void use_engine(std::string_view preset);
  SceneId add_scene(Scene scene, SceneNotes notes);
  AssetId add_asset(Asset asset, std::vector<std::string> files);
  // The space is made if it is new. An empty name is the open world's.
  SpaceId space_named(const std::string& name);
  // Makes a level and a space that are named after the scene, and moves the scene there.
  LevelId add_level(SceneId main_scene);
  void add_sublevel(LevelId level, SceneId scene);

 private:
  NameIndex<SpaceId> spaces_{world.spaces, "space"};
};

// Throws InputError.
ImportedWorld import_project(const ProjectSource& source);

// A world file that runs as it is, with each assumption marked by a comment.
std::string imported_yaml(const ImportedWorld& imported);
// Whether this is the text of `imported_yaml`, with nothing changed since.
bool is_untouched_import(std::string_view text);
// A world for the user's own values, which extends the imported one at `imported_path`.
std::string settings_yaml(const ImportedWorld& imported, const std::string& imported_path);
std::string import_json(const ImportedWorld& imported);
// The summary for the terminal: what was found, the warnings and the assumptions. Ends with a newline.
std::string import_summary(const ImportedWorld& imported);

}  // namespace levelsim
