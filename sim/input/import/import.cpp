// Finds out what kind of project a path is, and hands it to that kind's importer.

#include "sim/input/import/import.h"

#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "sim/input/import/ldtk.h"
#include "sim/input/units.h"

namespace levelsim {
namespace {

struct ProjectKind {
  std::string_view tool;
  std::string_view entry;  // how the name of its entry file or folder ends
  std::string_view part;   // the same for one of its scene files
  ImportedWorld (*importer)(const std::string& path, bool all);  // null if there is none
};

constexpr auto project_kinds = std::to_array<ProjectKind>({
    {"LDtk", ".ldtk", ".ldtkl", import_ldtk},
    {"Unity", "ProjectSettings", ".unity", nullptr},
    {"Godot", "project.godot", ".tscn", nullptr},
    {"Tiled", ".world", ".tmx", nullptr},
});

constexpr std::string_view importable = "levelsim imports LDtk projects (.ldtk)";

bool has_ending(std::string_view path, std::string_view ending) {
  return path.size() >= ending.size() &&
         equal_ignoring_case(path.substr(path.size() - ending.size()), ending);
}

ImportedWorld import_as(const ProjectKind& kind, const std::string& path, bool all) {
  if (kind.importer == nullptr)
    throw InputError({path}, fmt::format("{} projects are not supported; {}", kind.tool, importable));
  if (has_ending(path, kind.part)) {
    throw InputError({path},
                     fmt::format("this is one scene of a project; import the project's {} file", kind.entry));
  }
  return kind.importer(path, all);
}

ImportedWorld import_file(const std::string& path, bool all) {
  for (const ProjectKind& kind : project_kinds) {
    if (has_ending(path, kind.entry) || has_ending(path, kind.part)) return import_as(kind, path, all);
  }
  // LDtk can also save a project as plain .json.
  if (has_ending(path, ".json")) return import_ldtk(path, all);
  throw InputError({path}, fmt::format("this kind of file is not supported; {}", importable));
}

ImportedWorld import_folder(const std::string& folder, bool all) {
  std::vector<std::string> paths;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    // macOS leaves a "._name" beside each file on a foreign disk.
    if (!entry->path().filename().string().starts_with('.')) paths.push_back(entry->path().generic_string());
  }
  if (error) throw InputError({folder}, error.message());
  std::ranges::sort(paths);
  for (const ProjectKind& kind : project_kinds) {
    std::vector<std::string> entries = paths;
    std::erase_if(entries, [&](const std::string& path) { return !has_ending(path, kind.entry); });
    if (entries.size() == 1) return import_as(kind, entries.front(), all);
    if (entries.empty()) continue;
    throw InputError({folder}, fmt::format("this folder holds several projects; name one of {}",
                                           fmt::join(entries, ", ")));
  }
  throw InputError({folder}, fmt::format("this folder holds no project; {}", importable));
}

// A run never gets to these, which would otherwise pass for a clean result.
void warn_of_unreachable(ImportedWorld& world) {
  std::map<std::string_view, const ImportedScene*> unseen;
  for (const ImportedScene& scene : world.scenes) unseen.emplace(scene.name, &scene);
  for (std::vector<std::string_view> open{world.start}; !open.empty();) {
    const auto taken = unseen.extract(open.back());
    open.pop_back();
    if (taken) open.insert(open.end(), taken.mapped()->neighbours.begin(), taken.mapped()->neighbours.end());
  }
  if (unseen.empty()) return;
  world.warnings.push_back(
      fmt::format("{}: {} of {} scenes, such as '{}', cannot be walked to from '{}'; join them with "
                  "neighbours or portals, or change the start",
                  world.entry, unseen.size(), world.scenes.size(), unseen.begin()->first, world.start));
}

}  // namespace

ImportedWorld import_project(const std::string& path, bool all) {
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) throw InputError({path}, "there is no such file or folder");
  ImportedWorld world =
      std::filesystem::is_directory(path, ignored) ? import_folder(path, all) : import_file(path, all);
  warn_of_unreachable(world);
  world.assumptions.push_back({"platform", "a PC with a SATA SSD, whose costs are estimates"});
  world.assumptions.push_back(
      {"streaming", "scenes within two steps of a player are active, and activation is sliced"});
  return world;
}

}  // namespace levelsim
