// Finds out what kind of project a path is, and hands it to that kind's importer.

#include "sim/import/import.h"

#include <fmt/format.h>

#include <filesystem>

#include "sim/base/text_file.h"
#include "sim/import/shared/importer.h"
#include "sim/import/shared/project_folder.h"

namespace levelsim {
namespace {

using Importer = ImportedWorld (*)(const ProjectSource& source);

ProjectSource with_path(ProjectSource source, std::string path) {
  source.path = std::move(path);
  return source;
}

// The path is Assets, ProjectSettings or a file in the latter.
ImportedWorld import_unity_around(const ProjectSource& source) {
  const std::string folder =
      std::filesystem::is_directory(source.path) ? source.path : folder_of(source.path);
  return import_unity(with_path(source, path_beside(folder.empty() ? "" : folder + "/", "..")));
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
    {".uproject", import_unreal},
    {".uplugin", import_unreal},
    {".world", import_tiled},
});

// These kinds of file are imported when named, but do not make a folder a project.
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

constexpr std::string_view use_godot =
    "this is one scene of a project; import the project's folder or project.godot";
constexpr std::string_view use_csv = "this is a workbook; save its table of scenes as CSV";

constexpr auto refusals = std::to_array<std::pair<std::string_view, std::string_view>>({
    {".ldtkl", "this is one scene of a project; import the project's .ldtk file"},
    {".unity", "this is one scene of a project; import the folder that holds Assets"},
    {".prefab", "this is one prefab of a project; import the folder that holds Assets"},
    {".tscn", use_godot},
    {".scn", use_godot},
    {".umap", "this is one map of a project; import the project's folder, .uproject or .uplugin"},
    {".xlsx", use_csv},
    {".xls", use_csv},
    {".ods", use_csv},
});

constexpr std::string_view importable =
    "levelsim imports Unity, Godot, Unreal, LDtk and Tiled projects, and CSV tables";

bool is_a(const std::string& path, std::string_view ending) { return has_ending("/" + path, ending); }

ImportedWorld import_folder(const ProjectSource& source);

ImportedWorld import_file(const ProjectSource& source) {
  const std::string& path = source.path;
  for (const auto kinds :
       {std::span<const ProjectKind>(project_kinds), std::span<const ProjectKind>(file_kinds)}) {
    for (const ProjectKind& kind : kinds) {
      if (is_a(path, kind.entry)) return kind.importer(source);
    }
  }
  if (is_a(path, ".tiled-project"))
    return import_folder(with_path(source, folder_of(path).empty() ? "." : folder_of(path)));
  // LDtk and Tiled both save as plain .json too.
  if (is_a(path, ".json")) {
    const bool is_tiled =
        ProjectFolder("", source.encoding).text_of(path).find("\"tilewidth\"") != std::string::npos;
    return is_tiled ? import_tiled(source) : import_ldtk(source);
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

ImportedWorld import_folder(const ProjectSource& source) {
  const std::string& path = source.path;
  constexpr std::ptrdiff_t deepest = 3;
  const ProjectFolder folder(path, source.encoding);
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
      if (entries.size() == 1) return kind.importer(with_path(source, entries.front()));
      if (entries.empty()) continue;
      throw InputError({path}, fmt::format("this folder holds several projects; name one of {}",
                                           fmt::join(entries, ", ")));
    }
    if (depth > 0) continue;
    const std::string name = std::filesystem::weakly_canonical(folder.path_of("") + ".").filename().string();
    if (name == "ProjectSettings" || (name == "Assets" && !ending_in(".meta").empty()))
      return import_unity_around(source);
  }
  if (std::ranges::count(contents, "Assets") != 0 && !ending_in(".unity").empty())
    return import_unity(source);
  if (!ending_in(".tmx").empty() || !ending_in(".tmj").empty()) return import_tiled(source);
  if (const std::vector<std::string> tables = ending_in(".csv"); tables.size() == 1)
    return import_table(with_path(source, tables.front()));
  throw InputError({path}, fmt::format("this folder holds no project; {}", importable));
}

}  // namespace

void fail_for_want_of_scenes(const std::string& path, const ImportedWorld& imported) {
  constexpr std::size_t most_causes = 10;
  const std::span causes =
      std::span(imported.warnings).first(std::min(imported.warnings.size(), most_causes));
  if (causes.empty()) throw InputError({path}, "the project has no scene");
  throw InputError(
      {path}, fmt::format("the project has no scene that can be read:\n  {}", fmt::join(causes, "\n  ")));
}

ImportedWorld import_project(const ProjectSource& source) {
  const std::string& path = source.path;
  check_encoding(source.encoding);
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) throw InputError({path}, "there is no such file or folder");
  ImportedWorld imported =
      std::filesystem::is_directory(path, ignored) ? import_folder(source) : import_file(source);
  finish_import(imported);
  return imported;
}

}  // namespace levelsim
