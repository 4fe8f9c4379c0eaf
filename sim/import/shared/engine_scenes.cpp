#include "sim/import/shared/engine_scenes.h"

#include <fmt/core.h>

#include "sim/import/shared/importer.h"
#include "sim/import/shared/layout.h"
#include "sim/import/shared/names.h"

namespace levelsim {
namespace {

std::optional<Box> bounds_with_z_up(const EngineScene& scene, bool flat) {
  std::optional<Box> bounds = scene.extent.box();
  if (bounds && !flat) {
    std::swap(bounds->min.y, bounds->min.z);
    std::swap(bounds->max.y, bounds->max.z);
  }
  return bounds;
}

// The first level that the game's first scene holds or names.
std::optional<std::string> level_after(const EngineProject& project, const std::set<std::string>& levels,
                                       FileGraph& graph) {
  if (project.first.empty()) return std::nullopt;
  const SceneReach reach = graph.reach_of(project.first, levels);
  for (const std::string& file : reach.files) {
    if (levels.contains(file)) return file;
  }
  const auto named = std::ranges::find_first_of(project.scenes, reach.links, {}, &EngineScene::file);
  return named == project.scenes.end() ? std::nullopt : std::optional(named->file);
}

}  // namespace

void add_engine_scenes(const EngineProject& project, bool all, const ProjectFolder& folder, FileGraph& graph,
                       ImportedWorld& imported) {
  std::set<std::string> levels;
  std::vector<std::string> sources;
  for (const EngineScene& scene : project.scenes) {
    if (scene.is_level) levels.insert(scene.file);
    sources.push_back(scene.file);
  }
  // Scenes that are left out count too, so that a scene has one name with and without `all`.
  const std::vector<std::string> names = names_after_files(sources);
  std::map<std::string, SceneId> id_of;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const EngineScene& scene = project.scenes[i];
    if (all || scene.is_level) {
      id_of[scene.file] = imported.add_scene(
          {.name = names[i], .bounds = bounds_with_z_up(scene, project.flat), .counts = scene.counts},
          {.source = scene.file});
    } else {
      imported.left_out.push_back(scene.file);
    }
  }
  if (imported.world.scenes.empty()) fail_for_want_of_scenes(folder.path_of(""), imported);
  if (!imported.left_out.empty()) {
    imported.assumptions.push_back({"scenes", fmt::format("the levels are {}; --all also takes {}",
                                                          project.level_rule, first_few(imported.left_out))});
  }

  SceneJoins joins{.adjacent = arrange_in_spaces(imported, project.flat), .join_the_rest = true};
  std::vector<std::vector<std::string>> files;
  for (const SceneId scene : imported.world.scenes.ids()) {
    const std::string& source = imported.scene_notes[scene].source;
    SceneReach reach = graph.reach_of(source, levels);
    for (const std::string& link : reach.links) joins.links.emplace_back(scene, id_of.at(link));
    files.push_back(std::move(reach.files));
    if (imported.world.scenes[scene].counts.largest() < Counts::max_count) continue;
    imported.warnings.push_back(
        fmt::format("{}: its instances come to over {} objects, and only so many are counted",
                    folder.path_of(source), Counts::max_count));
  }
  join_scenes(joins, imported);
  add_file_sizes(folder, files, imported);

  const std::optional<std::string> start = level_after(project, levels, graph);
  const auto first_level = std::ranges::find_if(project.scenes, &EngineScene::is_level);
  imported.world.start = id_of.at(start.value_or(first_level->file));
  if (start != project.first) {
    imported.assumptions.push_back(
        {"start", start ? "the level that " + project.first + " leads to" : "the first level"});
  }
  imported.assumptions.push_back(
      {"size", "that of the project's source files, which a build converts and compresses"});
  imported.assumptions.push_back(
      {"bounds",
       "the box around a scene's objects, in which a model or an image is a point; "
       "a scene with too little gets 4 s of walking"});
}

}  // namespace levelsim
