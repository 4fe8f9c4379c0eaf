#pragma once

// The importers, and the steps that they all share. Everything here throws InputError.

#include <span>

#include "sim/import/import.h"
#include "sim/import/shared/project_folder.h"

namespace levelsim {

// The path is the folder that holds Assets.
ImportedWorld import_unity(const ProjectSource& source);
// The path is project.godot.
ImportedWorld import_godot(const ProjectSource& source);
// The path is the .uproject or .uplugin file.
ImportedWorld import_unreal(const ProjectSource& source);
ImportedWorld import_ldtk(const ProjectSource& source);
// The path is a .world file, one map, or a folder of maps that has no world.
ImportedWorld import_tiled(const ProjectSource& source);
// A CSV table with a row for each scene, for any engine whose maps cannot be read.
ImportedWorld import_table(const ProjectSource& source);

// The error of an importer that has found no scene. The warnings say why.
[[noreturn]] void fail_for_want_of_scenes(const std::string& path, const ImportedWorld& imported);

// `files` has, for each scene, the files that loading it reads. Those of one scene alone are added to its
// size, and those that the same scenes share become one asset.
void add_file_sizes(const ProjectFolder& folder, std::span<const std::vector<std::string>> files,
                    ImportedWorld& imported);

// How long the scene and its assets take to be read and activated, on the platform that an import assumes.
double seconds_to_bring_up(SceneId scene, const ImportedWorld& imported);

// How long a game's scripts wait before they unload a scene is unknown. This assumes long enough that walking
// back and forth over a border cannot look like thrashing.
void assume_hysteresis(ImportedWorld& imported);

// No project states its platform, or how far around a player neighbours are wanted. This assumes both,
// generously enough that a first run blames the project for none of the importer's guesses.
void choose_streaming_defaults(ImportedWorld& imported);

// What follows every importer: unique names, the defaults, and a warning of what no run would get to.
void finish_import(ImportedWorld& imported);

}  // namespace levelsim
