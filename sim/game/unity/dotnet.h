#pragma once

#include <filesystem>

#include "sim/base/child_process.h"
#include "sim/game/engine.h"

namespace levelsim::game::unity {

// The user's .NET SDK, and levelsim's two programs in C# as it has compiled them.
struct Dotnet {
  std::string program;
  std::filesystem::path references;  // the folder of .NET's reference assemblies
  std::filesystem::path compiler, model;

  // `home` is a folder that the program may write in.
  ChildProgram command(std::vector<std::string> arguments, const std::filesystem::path& home) const;
  // Runs a program to its end, without a network. Throws InputError, with what it printed, if it fails.
  void run(std::vector<std::string> arguments) const;
};

// Compiles the programs into the user's cache the first time. Throws InputError if there is no SDK that
// works.
Dotnet prepare_dotnet(const EngineOptions& options);

}  // namespace levelsim::game::unity
