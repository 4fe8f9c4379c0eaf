// Turns the scenes of a Godot 3 or 4 project into a world.

#include "sim/import/shared/importer.h"

#include "sim/import/godot/tree.h"
#include "sim/import/shared/engine_scenes.h"
#include "sim/import/shared/text_values.h"

namespace levelsim::godot {
namespace {

struct ProjectSettings {
  int version = 4;
  std::string main_scene;
  double screen_width = 0;  // pixels
};

ProjectSettings read_settings(const ProjectFolder& folder, const std::string& file) {
  const std::string text = folder.text_of(file);
  ProjectSettings settings;
  for (const Section& section : split_sections(text, folder.path_of(file))) {
    for (const auto& [key, value] : section.properties) {
      if (key == "run/main_scene") settings.main_scene = unquoted(value);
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

// Scenes vote with their objects. One with any 3D content is 3D, since its 2D nodes are a HUD.
bool is_flat(std::span<const SceneTree* const> trees) {
  std::int64_t balance = 0;
  for (const SceneTree* tree : trees) {
    if (tree->solid.box()) {
      balance -= tree->counts.objects;
    } else if (tree->flat.box()) {
      balance += tree->counts.objects;
    }
  }
  return balance >= 0;
}

void choose_units(const ProjectSettings& settings, bool flat, ImportedWorld& imported) {
  constexpr double seconds_a_screen = 3;
  imported.units = flat ? "pixels, y down" : "metres, with Godot's y and z swapped so that z is up";
  imported.players.speed = flat ? std::round(settings.screen_width / seconds_a_screen) : 5;
  imported.assumptions.push_back(
      {"players", flat ? fmt::format("a screen of {} pixels in {} s", settings.screen_width, seconds_a_screen)
                       : "a run of 5 metres a second"});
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
  EngineProject project{.first = settings.main_scene.empty() ? "" : index.resolve("", settings.main_scene),
                        .level_rule = "the scenes with tiles, ground, a door or a level's name",
                        .flat = godot::is_flat(trees)};
  godot::choose_units(settings, project.flat, imported);

  FileGraph graph([&](const std::string& file) { return index.references_of(file); });
  constexpr double seconds_across_a_place = 3;
  const std::set<std::string> levels = godot::pick_levels(
      trees, project.first, project.flat, imported.players.speed * seconds_across_a_place, graph);
  for (const godot::SceneTree* tree : trees) {
    project.scenes.push_back(
        {.file = tree->file, .counts = tree->counts, .is_level = levels.contains(tree->file)});
    project.scenes.back().extent.add(project.flat ? tree->flat : tree->solid,
                                     tree->root().geometry.transform);
  }
  imported.assumptions.push_back(
      {"objects", "a model is one object, and tiles and what scripts create are not counted"});
  add_engine_scenes(project, source.all, folder, graph, imported);
  return imported;
}

}  // namespace levelsim
