// Finds out what kind of project a path is, and hands it to that kind's importer.

#include "sim/import/import.h"

#include <fmt/format.h>

#include <filesystem>
#include <set>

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
    if (!ending_in(".uproject").empty()) throw InputError({path}, std::string(use_a_table));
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

// A run never gets to a scene that cannot be walked to, which would otherwise pass for a clean result.
void warn_of_unreachable(ImportedWorld& imported) {
  const World& world = imported.world;
  std::set<SceneId> unseen;
  for (const SceneId scene : world.scenes.ids()) {
    if (world.scenes[scene].bounds) unseen.insert(scene);
  }
  for (std::vector<SceneId> open{world.start}; !open.empty();) {
    const SceneId scene = open.back();
    open.pop_back();
    const std::vector<SceneId>& neighbours = world.scenes[scene].neighbours;
    if (unseen.erase(scene) != 0) open.insert(open.end(), neighbours.begin(), neighbours.end());
  }
  if (unseen.empty()) return;
  imported.warnings.push_back(
      fmt::format("{}: {} of {} scenes, such as '{}', cannot be walked to from '{}'; join them with "
                  "neighbours or portals, or change the start",
                  imported.entry, unseen.size(), world.scenes.size(), world.scenes[*unseen.begin()].name,
                  world.scenes[world.start].name));
}

// An estimate to the byte would pass for a measurement.
void round_assumed_sizes(ImportedWorld& imported) {
  for (const SceneId id : imported.world.scenes.ids()) {
    if (!imported.scene_notes[id].size_assumed) continue;
    Scene& scene = imported.world.scenes[id];
    const Bytes whole_kilobytes{(scene.size.count + 999) / 1000 * 1000};
    if (scene.memory == scene.size) scene.memory = whole_kilobytes;
    scene.size = whole_kilobytes;
  }
}

}  // namespace

SceneId ImportedWorld::add_scene(Scene scene, SceneNotes notes) {
  scene_notes.add(std::move(notes));
  return world.scenes.add(std::move(scene));
}

AssetId ImportedWorld::add_asset(Asset asset, std::vector<std::string> files) {
  asset_files.add(std::move(files));
  return world.assets.add(std::move(asset));
}

SpaceId ImportedWorld::space_named(const std::string& name) {
  if (name.empty()) return open_world;
  if (!spaces_.find(name)) spaces_.set(name, world.spaces.add({.name = name}));
  return spaces_.find(name);
}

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
  warn_of_unreachable(imported);
  round_assumed_sizes(imported);
  choose_streaming_defaults(imported);
  std::set<std::string> seen;
  std::erase_if(imported.warnings, [&](const std::string& warning) { return !seen.insert(warning).second; });
  return imported;
}

}  // namespace levelsim
