#pragma once

#include "sim/game/unity/dotnet.h"

namespace levelsim::game::unity {

// A project in the user's cache, with its scripts compiled and its assets read.
struct PreparedProject {
  std::filesystem::path folder;
  std::vector<std::string> scenes;  // those that a build has, in order
  std::string revision;
  InertCode inert;
};

// Only reads the project. Throws InputError for one that cannot be run.
PreparedProject prepare_project(const std::string& project, const Dotnet& dotnet,
                                const EngineOptions& options);

}  // namespace levelsim::game::unity
