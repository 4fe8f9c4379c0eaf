#include "sim/game/engine.h"

#include <filesystem>

#include "sim/base/input_error.h"
#include "sim/game/godot/godot_engine.h"

namespace levelsim::game {

bool is_project(const std::string& folder) {
  std::error_code error;
  return std::filesystem::exists(std::filesystem::path(folder) / godot::project_file, error);
}

std::shared_ptr<const Engine> open_project(const std::string& folder, const EngineOptions& options) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (!fs::is_directory(folder, error))
    throw InputError(
        {folder}, fs::exists(folder, error) ? "this is a file; give the project's folder" : "no such folder");
  if (fs::exists(fs::path(folder) / godot::project_file, error)) return godot::open(folder, options);

  std::string hint;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (fs::exists(entry.path() / godot::project_file, error))
      hint = "; did you mean '" + entry.path().string() + "'?";
  }
  throw InputError({folder}, "this folder has no project.godot, so it is not a game's project" + hint);
}

}  // namespace levelsim::game
