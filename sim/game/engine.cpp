#include "sim/game/engine.h"

#include <filesystem>

#include "sim/base/input_error.h"
#include "sim/base/text.h"
#include "sim/game/godot/godot_engine.h"
#include "sim/game/unity/unity_engine.h"

namespace levelsim::game {

const std::string& find_start_scene(const std::vector<std::string>& scenes, const std::string& name) {
  std::vector<std::string_view> stems;
  for (const std::string& file : scenes) {
    const std::string_view path = std::string_view(file).substr(0, file.rfind('.'));
    for (const std::string_view form : {std::string_view(file), path}) {
      if (form == name || form.ends_with('/' + name)) return file;
    }
    stems.push_back(path.substr(path.rfind('/') + 1));
  }
  throw InputError({"start"}, "the project has no scene '" + name + "'" + suggestion(name, stems));
}

bool is_project(const std::string& folder) {
  std::error_code error;
  return std::filesystem::exists(std::filesystem::path(folder) / godot::project_file, error) ||
         unity::is_project(folder);
}

std::shared_ptr<const Engine> open_project(const std::string& folder, const EngineOptions& options) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (!fs::is_directory(folder, error))
    throw InputError(
        {folder}, fs::exists(folder, error) ? "this is a file; give the project's folder" : "no such folder");
  if (fs::exists(fs::path(folder) / godot::project_file, error)) return godot::open(folder, options);
  if (unity::is_project(folder)) return unity::open(folder, options);

  std::string hint;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (is_project(entry.path())) hint = "; did you mean '" + entry.path().string() + "'?";
  }
  throw InputError({folder},
                   "this folder has no project.godot, and not Unity's Assets and ProjectSettings, so it is "
                   "not a game's project" +
                       hint);
}

}  // namespace levelsim::game
