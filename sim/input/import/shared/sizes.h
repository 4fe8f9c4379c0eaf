#pragma once

#include <span>

#include "sim/input/import/import.h"
#include "sim/input/import/shared/project_folder.h"

namespace levelsim {

// `files` has, for each scene, the files that loading it reads. Those of one scene alone are added to its
// size, and those that the same scenes share become one asset.
void add_file_sizes(const ProjectFolder& folder, std::span<const std::vector<std::string>> files,
                    ImportedWorld& world);

}  // namespace levelsim
