#pragma once

#include <filesystem>

#include "sim/import/shared/project_folder.h"

namespace levelsim::game::unity {

// Writes into `folder` what model/assets/Project.cs reads: project.json, which lists the files that a build
// would have, and the objects of each as the importer reads them. The first is the scene to start in:
// `start`, or else the build's first. Throws InputError if there is none.
void export_assets(const ProjectFolder& project, const std::string& start,
                   const std::filesystem::path& folder);

}  // namespace levelsim::game::unity
