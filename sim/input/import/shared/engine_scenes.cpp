#include "sim/input/import/shared/engine_scenes.h"

#include <fmt/core.h>

#include "sim/input/import/shared/layout.h"
#include "sim/input/import/shared/names.h"
#include "sim/input/import/shared/sizes.h"

namespace levelsim {
namespace {

ImportedScene imported_scene(const EngineScene& scene, bool flat) {
  ImportedScene imported{.source = scene.file, .counts = scene.counts, .bounds = scene.extent.box()};
  if (imported.bounds && !flat) {
    std::swap(imported.bounds->min.y, imported.bounds->min.z);
    std::swap(imported.bounds->max.y, imported.bounds->max.z);
  }
  return imported;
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
                       ImportedWorld& world) {
  std::set<std::string> levels;
  std::map<std::string, std::size_t> index_of;
  for (const EngineScene& scene : project.scenes) {
    if (scene.is_level) levels.insert(scene.file);
    world.scenes.push_back(imported_scene(scene, project.flat));
  }
  // Before any is left out, so that a scene has one name with and without `all`.
  name_after_sources(world.scenes);
  std::erase_if(world.scenes, [&](const ImportedScene& scene) {
    if (all || levels.contains(scene.source)) return false;
    world.left_out.push_back(scene.source);
    return true;
  });
  if (world.scenes.empty()) fail_for_want_of_scenes(folder.path_of(""), world);
  for (const ImportedScene& scene : world.scenes) index_of.emplace(scene.source, index_of.size());
  if (!world.left_out.empty()) {
    world.assumptions.push_back({"scenes", fmt::format("the levels are {}; --all also takes {}",
                                                       project.level_rule, first_few(world.left_out))});
  }

  SceneJoins joins{.adjacent = arrange_in_spaces(world, project.flat), .join_the_rest = true};
  std::vector<std::vector<std::string>> files;
  for (const ImportedScene& scene : world.scenes) {
    SceneReach reach = graph.reach_of(scene.source, levels);
    for (const std::string& link : reach.links) joins.links.emplace_back(files.size(), index_of.at(link));
    files.push_back(std::move(reach.files));
    if (scene.counts.largest() < Counts::max_count) continue;
    world.warnings.push_back(
        fmt::format("{}: its instances come to over {} objects, and only so many are counted",
                    folder.path_of(scene.source), Counts::max_count));
  }
  join_scenes(joins, world);
  add_file_sizes(folder, files, world);

  const std::optional<std::string> start = level_after(project, levels, graph);
  const auto first_level = std::ranges::find_if(project.scenes, &EngineScene::is_level);
  world.start = world.scenes[index_of.at(start.value_or(first_level->file))].name;
  if (start != project.first) {
    world.assumptions.push_back(
        {"start", start ? "the level that " + project.first + " leads to" : "the first level"});
  }
  world.assumptions.push_back(
      {"size", "that of the project's source files, which a build converts and compresses"});
  world.assumptions.push_back({"bounds",
                               "the box around a scene's objects, in which a model or an image is a point; "
                               "a scene with too little gets 4 s of walking"});
}

}  // namespace levelsim
