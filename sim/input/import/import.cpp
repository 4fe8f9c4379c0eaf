// Finds out what kind of project a path is, and hands it to that kind's importer.

#include "sim/input/import/import.h"

#include <fmt/format.h>

#include <filesystem>
#include <map>
#include <set>

#include "sim/input/import/godot/godot.h"
#include "sim/input/import/ldtk/ldtk.h"
#include "sim/input/import/shared/project_folder.h"
#include "sim/input/import/shared/streaming_defaults.h"
#include "sim/input/import/table/table.h"
#include "sim/input/import/tiled/tiled.h"
#include "sim/input/import/unity/unity.h"

namespace levelsim {
namespace {

using Importer = ImportedWorld (*)(const std::string& path, bool all);

// `path` is Assets, ProjectSettings or a file in the latter.
ImportedWorld import_unity_around(const std::string& path, bool all) {
  const std::string folder = std::filesystem::is_directory(path) ? path : folder_of(path);
  return import_unity(path_beside(folder.empty() ? "" : folder + "/", ".."), all);
}

struct ProjectKind {
  std::string_view entry;  // how the name of its entry file or folder ends
  Importer importer;
};

// Where one folder holds several kinds, the earlier is taken.
constexpr auto project_kinds = std::to_array<ProjectKind>({
    {".ldtk", import_ldtk},
    {"/ProjectSettings", import_unity_around},
    {"/project.godot", import_godot},
    {".world", import_tiled},
});

// These are imported when named, but do not make a folder a project.
constexpr auto file_kinds = std::to_array<ProjectKind>({
    {"/EditorBuildSettings.asset", import_unity_around},
    {"/ProjectSettings.asset", import_unity_around},
    {"/ProjectVersion.txt", import_unity_around},
    {".tmx", import_tiled},
    {".tmj", import_tiled},
    {".csv", import_table},
    {".tsv", import_table},
    {".txt", import_table},
});

constexpr std::string_view use_a_table =
    "Unreal's maps are binary; list the scenes in a CSV table and import that";
constexpr std::string_view use_godot =
    "this is one scene of a project; import the project's folder or project.godot";
constexpr std::string_view use_csv = "this is a workbook; save its table of scenes as CSV";

constexpr auto refusals = std::to_array<std::pair<std::string_view, std::string_view>>({
    {".ldtkl", "this is one scene of a project; import the project's .ldtk file"},
    {".unity", "this is one scene of a project; import the folder that holds Assets"},
    {".prefab", "this is one prefab of a project; import the folder that holds Assets"},
    {".tscn", use_godot},
    {".scn", use_godot},
    {".uproject", use_a_table},
    {".umap", use_a_table},
    {".xlsx", use_csv},
    {".xls", use_csv},
    {".ods", use_csv},
});

constexpr std::string_view importable =
    "levelsim imports Unity, Godot, LDtk and Tiled projects, and CSV tables";

bool is_a(const std::string& path, std::string_view ending) { return has_ending("/" + path, ending); }

ImportedWorld import_folder(const std::string& path, bool all);

ImportedWorld import_file(const std::string& path, bool all) {
  for (const auto kinds :
       {std::span<const ProjectKind>(project_kinds), std::span<const ProjectKind>(file_kinds)}) {
    for (const ProjectKind& kind : kinds) {
      if (is_a(path, kind.entry)) return kind.importer(path, all);
    }
  }
  if (is_a(path, ".tiled-project"))
    return import_folder(folder_of(path).empty() ? "." : folder_of(path), all);
  // LDtk and Tiled both save as plain .json too.
  if (is_a(path, ".json")) {
    const bool is_tiled = ProjectFolder("").text_of(path).find("\"tilewidth\"") != std::string::npos;
    return is_tiled ? import_tiled(path, all) : import_ldtk(path, all);
  }
  for (const auto& [ending, advice] : refusals) {
    if (is_a(path, ending)) throw InputError({path}, std::string(advice));
  }
  throw InputError({path}, fmt::format("this kind of file is not supported; {}", importable));
}

// What a folder holds down to this many folders below it, so that a repository's root will do.
std::vector<std::string> contents_to_depth(const ProjectFolder& folder, std::ptrdiff_t depth) {
  std::vector<std::string> found;
  const std::vector<std::string> files = folder.list("", [&](const std::string& below) {
    found.push_back(below);
    return std::ranges::count(below, '/') < depth;
  });
  found.insert(found.end(), files.begin(), files.end());
  std::ranges::sort(found);
  return found;
}

ImportedWorld import_folder(const std::string& path, bool all) {
  constexpr std::ptrdiff_t deepest = 3;
  const ProjectFolder folder(path);
  std::vector<std::string> contents;
  const auto ending_in = [&](std::string_view ending) {
    std::vector<std::string> found;
    for (const std::string& name : contents) {
      if (is_a(name, ending)) found.push_back(folder.path_of(name));
    }
    return found;
  };
  for (std::ptrdiff_t depth = 0; depth <= deepest; ++depth) {
    contents = contents_to_depth(folder, depth);
    for (const ProjectKind& kind : project_kinds) {
      const std::vector<std::string> entries = ending_in(kind.entry);
      if (entries.size() == 1) return kind.importer(entries.front(), all);
      if (entries.empty()) continue;
      throw InputError({path}, fmt::format("this folder holds several projects; name one of {}",
                                           fmt::join(entries, ", ")));
    }
    if (!ending_in(".uproject").empty()) throw InputError({path}, std::string(use_a_table));
    if (depth > 0) continue;
    const std::string name = std::filesystem::weakly_canonical(folder.path_of("") + ".").filename().string();
    if (name == "ProjectSettings" || (name == "Assets" && !ending_in(".meta").empty()))
      return import_unity_around(path, all);
  }
  if (std::ranges::count(contents, "Assets") != 0 && !ending_in(".unity").empty())
    return import_unity(path, all);
  if (!ending_in(".tmx").empty() || !ending_in(".tmj").empty()) return import_tiled(path, all);
  if (const std::vector<std::string> tables = ending_in(".csv"); tables.size() == 1)
    return import_table(tables.front(), all);
  throw InputError({path}, fmt::format("this folder holds no project; {}", importable));
}

// A run never gets to these, which would otherwise pass for a clean result.
void warn_of_unreachable(ImportedWorld& world) {
  std::map<std::string_view, const ImportedScene*> unseen;
  for (const ImportedScene& scene : world.scenes) {
    if (scene.bounds) unseen.emplace(scene.name, &scene);
  }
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

void fail_for_want_of_scenes(const std::string& path, const ImportedWorld& world) {
  constexpr std::size_t most_causes = 10;
  const std::span causes = std::span(world.warnings).first(std::min(world.warnings.size(), most_causes));
  if (causes.empty()) throw InputError({path}, "the project has no scene");
  throw InputError(
      {path}, fmt::format("the project has no scene that can be read:\n  {}", fmt::join(causes, "\n  ")));
}

ImportedWorld import_project(const std::string& path, bool all) {
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) throw InputError({path}, "there is no such file or folder");
  ImportedWorld world =
      std::filesystem::is_directory(path, ignored) ? import_folder(path, all) : import_file(path, all);
  warn_of_unreachable(world);
  choose_streaming_defaults(world);
  std::set<std::string> seen;
  std::erase_if(world.warnings, [&](const std::string& warning) { return !seen.insert(warning).second; });
  return world;
}

}  // namespace levelsim
