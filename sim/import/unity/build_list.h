#pragma once

#include "sim/import/unity/assets.h"

namespace levelsim::unity {

// The scenes that a build has, in the order that gives them their numbers. Since Unity 6 a build profile may
// have a list of its own. Which profile is active is not saved with a project, so the longest list comes
// first.
std::vector<std::string> build_list(const ProjectFolder& folder, const AssetIndex& assets,
                                    std::vector<std::string>& warnings);

}  // namespace levelsim::unity
