// Turns the scenes of a Godot 3 or 4 project into a world.

#include "sim/import/shared/importer.h"

#include "sim/import/godot/tree.h"
#include "sim/import/scenes/engine_scenes.h"
#include "sim/import/shared/names.h"
#include "sim/import/shared/text_values.h"

namespace levelsim::godot {
namespace {

struct ProjectSettings {
  int version = 4;
  std::string main_scene;
  std::vector<std::string> autoloads;
  double screen_width = 0;  // pixels
};

ProjectSettings read_settings(const ProjectFolder& folder, const std::string& file) {
  const std::string text = folder.text_of(file);
  ProjectSettings settings;
  for (const Section& section : split_sections(text, folder.path_of(file))) {
    for (const auto& [key, value] : section.properties) {
      if (key == "run/main_scene") settings.main_scene = unquoted(value);
      if (section.tag == "autoload") {
        const std::string path = unquoted(value);
        settings.autoloads.push_back(path.substr(path.starts_with('*') ? 1 : 0));
      }
      const std::vector<double> number = numbers_in(value);
      if (number.size() != 1) continue;
      if (key == "config_version" && number[0] < 5) settings.version = 3;
      if (key == "window/size/viewport_width" || key == "window/size/width") {
        settings.screen_width = std::clamp(number[0], 16.0, 16'384.0);
      }
    }
  }
  if (settings.screen_width == 0) settings.screen_width = settings.version == 3 ? 1024 : 1152;
  return settings;
}

EngineProject project_of(const ProjectSettings& settings, const ResourceIndex& index) {
  constexpr double seconds_a_screen = 3;
  return {.first = settings.main_scene.empty() ? "" : index.resolve("", settings.main_scene),
          .place_rule = "the scenes with tiles, ground, a door or a level's name",
          .habits = index.scripts().habits(),
          .scenes_are_prefabs = true,
          .flat_speed = std::round(settings.screen_width / seconds_a_screen),
          .flat_units = "pixels, y down",
          .solid_units = "metres, with Godot's y and z swapped so that z is up",
          .flat_speed_text =
              fmt::format("a screen of {} pixels in {} s", settings.screen_width, seconds_a_screen)};
}

void add_scenes(std::span<const SceneTree* const> trees, const std::set<std::string>& autoloads,
                FileGraph& graph, EngineProject& project) {
  constexpr double seconds_across_a_place = 3;
  const std::set<std::string> places = pick_places(
      trees, project.first,
      {project.solid_speed * seconds_across_a_place, project.flat_speed * seconds_across_a_place}, graph);
  std::set<std::string> instanced;
  for (const SceneTree* tree : trees) {
    if (!has_plain_root(*tree)) continue;
    for (const auto& [inner, uses] : tree->instances) instanced.insert(inner);
  }
  for (const SceneTree* tree : trees) {
    const bool is_place = places.contains(tree->file);
    const NodeScript* script = tree->root().script;
    const bool adds_scenes = tree->file == project.first && script != nullptr && is_additive(script->loading);
    EngineScene scene{
        .file = tree->file,
        .counts = tree->counts,
        .fixed_extent = tree->extent().fixed,
        .flat = tree->is_flat(),
        .is_place = is_place,
        .has_ground = tree->has_tiles || tree->has_ground,
        .is_piece = !is_place && (!has_plain_root(*tree) || instanced.contains(tree->file)),
        .is_global = autoloads.contains(tree->file) || (adds_scenes && !names_a_screen(stem_of(tree->file))),
        .players = tree->players};
    const NodeGeometry& root = tree->root().geometry;
    (root.is_top_level ? scene.fixed_extent : scene.extent).add(tree->extent().moving, root.transform);
    if (!scene.is_piece) scene.loaders = find_loaders(*tree, places);
    project.scenes.push_back(std::move(scene));
  }
}

}  // namespace
}  // namespace levelsim::godot

namespace levelsim {

ImportedWorld import_godot(const ProjectSource& source) {
  const ProjectFolder folder(folder_of(source.path), source.encoding);
  ImportedWorld imported;
  imported.entry = file_name_of(source.path);
  const godot::ProjectSettings settings = godot::read_settings(folder, imported.entry);
  imported.tool = fmt::format("Godot {}", settings.version);
  imported.use_engine(fmt::format("godot{}", settings.version));

  const godot::ResourceIndex index(folder);
  godot::SceneTrees reader(folder, index, imported.warnings);
  std::vector<const godot::SceneTree*> trees;
  for (const std::string& file : index.scenes()) {
    if (const godot::SceneTree* tree = reader.of(file)) trees.push_back(tree);
  }
  std::set<std::string> autoloads;
  for (const std::string& path : settings.autoloads) autoloads.insert(index.resolve("", path));
  EngineProject project = godot::project_of(settings, index);
  FileGraph graph([&](const std::string& file) { return index.references_of(file); });
  godot::add_scenes(trees, autoloads, graph, project);
  // Seen from above in the 3D editor, too, the second axis points down.
  imported.layout.y_down = true;
  imported.assumptions.push_back(
      {"objects", "a model is one object, and tiles and what scripts create are not counted"});
  add_engine_scenes(project, source.all, folder, graph, imported);
  return imported;
}

}  // namespace levelsim
