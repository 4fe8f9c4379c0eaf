// Finds the scenes of a Unity project, and which of them are levels.

#include "sim/import/shared/importer.h"

#include "sim/import/shared/engine_scenes.h"
#include "sim/import/shared/names.h"
#include "sim/import/shared/nesting.h"
#include "sim/import/unity/assets.h"
#include "sim/import/unity/hierarchy.h"

namespace levelsim::unity {
namespace {

// A menu often has a backdrop, but nothing to stand on.
bool has_ground(const EngineScene& scene) {
  constexpr auto words =
      std::to_array<std::string_view>({"menu", "title", "splash", "credits", "loading", "gameover"});
  const std::string name = in_lower_case(stem_of(scene.file));
  const bool is_screen =
      std::ranges::any_of(words, [&](std::string_view word) { return name.find(word) != name.npos; });
  return scene.counts.colliders > 0 || (scene.extent.has_shapes() && !is_screen);
}

class ProjectReader {
 public:
  explicit ProjectReader(const ProjectSource& source)
      : folder_(source.path, source.encoding),
        assets_(folder_),
        prefabs_(folder_, "prefabs", imported_.warnings),
        graph_([this](const std::string& file) { return assets_.references_of(file); }) {}

  ImportedWorld read(bool all) {
    imported_.tool = "Unity" + editor_version();
    imported_.entry = "Assets";
    imported_.use_engine("unity");
    const std::vector<std::string> built = build_list();
    if (!built.empty()) project_.first = built.front();
    std::set<std::string> seen;
    for (const auto* files : {&built, &assets_.scenes()}) {
      for (const std::string& file : *files) {
        if (seen.insert(file).second) read_scene(file);
      }
    }
    pick_levels(built);
    project_.flat = flatness_ > 0;
    imported_.units =
        project_.flat ? "Unity units, y up" : "metres, with Unity's y and z swapped so that z is up";
    imported_.players.speed = project_.flat ? 8 : 5;
    imported_.assumptions.push_back(
        {"players", project_.flat ? "8 units a second, in a 2D game" : "a run of 5 metres a second"});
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

  std::vector<std::string> build_list() {
    const std::string settings = "ProjectSettings/EditorBuildSettings.asset";
    std::vector<std::string> files;
    if (!folder_.has(settings)) return files;
    try {
      const std::string text = assets_.text_of(settings);
      for (const std::string_view item : items(field(text, "m_Scenes"))) {
        if (item.find("enabled: 0") != item.npos) continue;
        // The path goes stale when a scene is moved outside the editor.
        const std::string path = scalar(field(item, "path", 2));
        const std::string& moved = assets_.file_of(leading_guid(field(item, "guid", 2)));
        if (!path.empty()) files.push_back(folder_.has(path) || moved.empty() ? path : moved);
      }
    } catch (const InputError& error) {
      imported_.warnings.push_back(fmt::format("{}; the build list is not used", error.what()));
    }
    return files;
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
      const Content total = expand_file(file, false).total;
      project_.scenes.push_back({file, total.counts, total.extent});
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
      for (std::string& link : graph_.reach_of(file, every).links) open.push_back(std::move(link));
    }
    return reached;
  }

  void pick_levels(const std::vector<std::string>& built) {
    const std::set<std::string> played = reached_from(built);
    const auto pick = [&](const char* rule, bool only_played, bool only_solid) {
      project_.level_rule = rule;
      for (EngineScene& scene : project_.scenes) {
        scene.is_level = (!only_played || played.contains(scene.file)) && (!only_solid || has_ground(scene));
      }
      return std::ranges::any_of(project_.scenes, &EngineScene::is_level);
    };
    if (pick("the scenes with geometry that the build list has or leads to", true, true)) return;
    if (pick("the scenes with geometry, since the build list has none", false, true)) return;
    if (!pick("the scenes of the build list", true, false)) pick("all scenes", false, false);
  }

  ImportedWorld imported_;
  ProjectFolder folder_;
  AssetIndex assets_;
  NestedFiles<Hierarchy> prefabs_;
  FileGraph graph_;
  EngineProject project_;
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
