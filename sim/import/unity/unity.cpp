// Finds the scenes of a Unity project, and which of them are places.

#include "sim/import/shared/importer.h"

#include "sim/import/scenes/engine_scenes.h"
#include "sim/import/shared/names.h"
#include "sim/import/shared/nesting.h"
#include "sim/import/unity/build_list.h"
#include "sim/import/unity/scene_survey.h"
#include "sim/import/unity/terrain.h"

namespace levelsim::unity {
namespace {

bool names_managers(std::string_view name) {
  constexpr auto hints = std::to_array<std::string_view>(
      {"manager", "managers", "persistent", "core", "systems", "essentials", "services", "player"});
  const std::vector<std::string> words = words_of(name);
  return std::ranges::find_first_of(words, hints) != words.end();
}

// Those of the build list come first.
std::vector<std::string> in_order_of_play(std::vector<std::string> built, std::span<const std::string> all) {
  const std::set<std::string> listed(built.begin(), built.end());
  std::ranges::copy_if(all, std::back_inserter(built),
                       [&](const std::string& file) { return !listed.contains(file); });
  return built;
}

class ProjectReader {
 public:
  explicit ProjectReader(const ProjectSource& source)
      : folder_(source.path, source.encoding),
        assets_(folder_),
        scripts_(folder_, assets_.scripts()),
        built_(build_list(folder_, assets_, imported_.warnings)),
        files_(in_order_of_play(built_, assets_.scenes())),
        names_(files_),
        prefabs_(folder_, "prefabs", imported_.warnings),
        graph_([this](const std::string& file) { return references_of(file); }) {}

  ImportedWorld read(bool all) {
    imported_.tool = "Unity" + editor_version();
    imported_.entry = "Assets";
    imported_.use_engine("unity");
    project_ = {.first = built_.empty() ? "" : built_.front(),
                .build_list = built_,
                .habits = scripts_.habits(),
                .flat_speed = 8,
                .flat_units = "Unity units, y up",
                .solid_units = "metres, with Unity's y and z swapped so that z is up",
                .flat_speed_text = "8 units a second, in a 2D game"};
    for (const std::string& file : files_) read_scene(file);
    pick_places();
    if (!unknown_sources_.empty()) {
      const std::vector<std::string> guids(unknown_sources_.begin(), unknown_sources_.end());
      imported_.warnings.push_back(
          fmt::format("{}: no .meta file has the guid of some prefabs or models, as with those of "
                      "downloaded packages, so an instance counts as one object: {}",
                      folder_.path_of("Assets"), first_few(guids)));
    }
    imported_.assumptions.push_back(
        {"objects", "a model is one object, and what scripts create is not counted"});
    add_engine_scenes(project_, all, folder_, graph_, imported_);
    return std::move(imported_);
  }

 private:
  std::string editor_version() const {
    const std::string head = "\n" + folder_.head_of("ProjectSettings/ProjectVersion.txt");
    const std::string_view version = field(head, "m_EditorVersion", 0);
    return std::string(version.substr(0, version.find_first_of("\r\n")));
  }

  SceneDirectory directory() const { return {assets_, scripts_, names_, built_}; }

  FileReferences references_of(const std::string& file) const {
    if (!has_ending(file, ".cs")) return assets_.references_of(file);
    return {.mentions = directory().mentions_of(scripts_.of(file))};
  }

  std::optional<Box> terrain_of(std::string_view guid) {
    const std::string& file = assets_.file_of(guid);
    const auto [known, is_new] = terrains_.try_emplace(file);
    if (!is_new || file.empty()) return known->second;
    try {
      known->second = terrain_box(assets_.text_of(file));
    } catch (const InputError& error) {
      imported_.warnings.push_back(fmt::format("{}; the terrain counts as a point", error.what()));
    }
    return known->second;
  }

  Hierarchy expand_file(const std::string& file, bool is_prefab) {
    // Prefabs are kept until the end, so their parts have a limit in common.
    constexpr std::size_t most_kept_parts = 3'000'000;
    ExpansionContext context{[this](std::string_view guid) { return prefab_of(guid); },
                             [this](const std::string& warning) { imported_.warnings.push_back(warning); }};
    if (is_prefab && kept_parts_ > most_kept_parts) context.limits = {0, 0, 0};
    Hierarchy hierarchy = expand(assets_.text_of(file), folder_.path_of(file), is_prefab, context);
    if (is_prefab) kept_parts_ += hierarchy.parts.size();
    return hierarchy;
  }

  const Hierarchy* prefab_of(std::string_view guid) {
    const std::string& file = assets_.file_of(guid);
    if (file.empty() && !guid.empty()) unknown_sources_.emplace(guid);
    if (!has_ending(file, ".prefab")) return nullptr;
    return prefabs_.get(file, [this](const std::string& prefab) { return expand_file(prefab, true); });
  }

  void read_scene(const std::string& file) {
    try {
      const PlacedObjects objects(expand_file(file, false));
      const Content& total = objects.hierarchy().total;
      const SceneSurvey survey =
          survey_scene(objects, [this](std::string_view guid) { return terrain_of(guid); });
      project_.scenes.push_back({.file = file,
                                 .counts = total.counts,
                                 .extent = total.extent,
                                 .fixed_extent = survey.terrains,
                                 .has_ground = survey.has_ground,
                                 .players = survey.players,
                                 .loaders = find_loaders(objects, directory(), graph_)});
      surveys_.push_back(survey);
      flatness_ += total.flatness;
    } catch (const InputError& error) {
      imported_.warnings.push_back(fmt::format("{}; the scene is left out", error.what()));
    }
  }

  // Games that load through Addressables or bundles list only their first scene.
  std::set<std::string> reached_from(std::vector<std::string> open) {
    const std::set<std::string> every(assets_.scenes().begin(), assets_.scenes().end());
    std::set<std::string> reached;
    while (!open.empty()) {
      const std::string file = std::move(open.back());
      open.pop_back();
      if (!reached.insert(file).second) continue;
      for (const FileReferences::Mention& link : graph_.reach_of(file, every).links) {
        if (every.contains(link.file)) open.push_back(link.file);
      }
    }
    return reached;
  }

  // A menu often has a backdrop, but nobody to walk in it.
  bool has_geometry(std::size_t index) const {
    const SceneSurvey& survey = surveys_[index];
    const bool is_screen = names_a_screen(stem_of(project_.scenes[index].file)) && survey.players == 0;
    return (survey.has_ground || survey.has_scenery) && !is_screen;
  }

  bool is_global(const EngineScene& scene) {
    if (scene.is_place || names_a_screen(stem_of(scene.file))) return false;
    const bool holds_managers = scene.players > 0 || names_managers(stem_of(scene.file));
    if (holds_managers && project_.may_stream()) return true;
    if (!holds_managers && scene.file != project_.first) return false;
    return std::ranges::any_of(graph_.reach_of(scene.file, {}).scripts,
                               [&](const std::string& script) { return scripts_.of(script).keeps_objects; });
  }

  void pick_places() {
    std::vector<std::string> shipped = assets_.addressable_scenes();
    shipped.insert(shipped.end(), built_.begin(), built_.end());
    const std::set<std::string> played = reached_from(std::move(shipped));
    std::vector<EngineScene>& scenes = project_.scenes;
    const auto pick = [&](const char* rule, bool only_played, bool only_solid) {
      project_.place_rule = rule;
      for (std::size_t i = 0; i < scenes.size(); ++i)
        scenes[i].is_place =
            (!only_played || played.contains(scenes[i].file)) && (!only_solid || has_geometry(i));
      return std::ranges::any_of(scenes, &EngineScene::is_place);
    };
    if (!pick("the scenes with geometry that the build list has or leads to", true, true) &&
        !pick("the scenes with geometry, since the build list has none", false, true) &&
        !pick("the scenes of the build list", true, false))
      pick("all scenes", false, false);
    for (std::size_t i = 0; i < scenes.size(); ++i) {
      EngineScene& scene = scenes[i];
      // Sprites are also used in 3D and meshes in 2D, but colliders tell.
      scene.flat = surveys_[i].flat_colliders == 0 ? flatness_ > 0 : surveys_[i].flat_colliders > 0;
      scene.is_piece = !scene.is_place && !played.contains(scene.file) && scene.has_ground;
      scene.is_global = played.contains(scene.file) && is_global(scene);
    }
  }

  ImportedWorld imported_;
  ProjectFolder folder_;
  AssetIndex assets_;
  ScriptIndex scripts_;
  std::vector<std::string> built_, files_;
  SceneNames names_;
  NestedFiles<Hierarchy> prefabs_;
  FileGraph graph_;
  EngineProject project_;
  std::vector<SceneSurvey> surveys_;  // of its scenes
  std::map<std::string, std::optional<Box>> terrains_;
  std::set<std::string> unknown_sources_;
  std::size_t kept_parts_ = 0;
  std::int64_t flatness_ = 0;
};

}  // namespace
}  // namespace levelsim::unity

namespace levelsim {

ImportedWorld import_unity(const ProjectSource& source) {
  return unity::ProjectReader(source).read(source.all);
}

}  // namespace levelsim
