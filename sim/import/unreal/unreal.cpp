// Turns the maps of an Unreal project into levels.

#include "sim/import/shared/importer.h"

#include "sim/import/shared/layout.h"
#include "sim/import/shared/names.h"
#include "sim/import/unreal/triggers.h"

namespace levelsim::unreal {
namespace {

class ProjectReader {
 public:
  explicit ProjectReader(const ProjectSource& source)
      : source_(source),
        folder_(folder_of(source.path), source.encoding),
        config_(folder_, imported_.warnings),
        content_(folder_, file_name_of(source.path), imported_.warnings) {}

  ImportedWorld read() {
    if (content_.maps().empty()) fail_for_want_of_scenes(source_.path, imported_);
    describe_project();
    levels_ = plan_levels(content_, config_, folder_, source_.all, imported_);
    set_streaming();
    name_scenes();
    std::vector<std::vector<SceneId>> scenes;
    scenes.reserve(levels_.size());
    for (const PlannedLevel& level : levels_) scenes.push_back(add_level(level));
    imported_.world.start = scenes.front().front();
    add_file_sizes(folder_, files_, imported_);
    for (std::size_t i = 0; i < levels_.size(); ++i)
      add_bounds_and_triggers(levels_[i], scenes[i], imported_);
    join_levels(links(), imported_);
    return std::move(imported_);
  }

 private:
  void describe_project() {
    const auto [major, minor] = content_.editor_version();
    imported_.tool = major == 0 ? "Unreal Engine" : fmt::format("Unreal Engine {}.{}", major, minor);
    imported_.entry = file_name_of(source_.path);
    imported_.units = "centimetres, z up";
    imported_.layout.y_down = true;  // Unreal is left-handed
    imported_.players.speed = 600;
    imported_.assumptions.push_back({"players", "600 cm a second, as the engine's characters walk"});
    imported_.assumptions.push_back({"size", "that of the editor's files, which cooking changes"});
    for (const MapFile& map : content_.maps()) {
      ImportedMap& listed = imported_.maps.emplace_back(ImportedMap{map.file, std::ssize(map.actors)});
      for (const StreamingLevel& level : map.sublevels) listed.sublevels.push_back(level.package);
      for (const Actor& actor : map.actors) {
        if (const std::optional<Box> box = actor.volume ? box_around(*actor.volume) : std::nullopt)
          listed.volumes.push_back(*box);
      }
    }
  }

  void set_streaming() {
    World& world = imported_.world;
    imported_.use_engine(content_.ue5_version() > 0 ? "unreal5" : "unreal4");
    constexpr std::int32_t layout_of_5_5 = 1013;
    world.engine.blocking_waits_for_all = content_.ue5_version() < layout_of_5_5;
    std::set<double> distances;
    bool has_cells = false, has_other_streaming = false;
    for (const PlannedLevel& level : levels_) {
      for (const PlannedScene& scene : level.scenes) {
        const bool is_cell = scene.loader == Loader::distance && scene.map == &level.map();
        has_cells = has_cells || is_cell;
        has_other_streaming = has_other_streaming || (!is_cell && scene.loader != Loader::level);
        if (is_cell) distances.insert(scene.distance);
      }
    }
    if (has_cells)
      imported_.assumptions.push_back(
          {"cells", "each actor is in the cell at its centre, and all data layers are loaded"});
    // These are settings of the whole world, so they can follow World Partition only where nothing else
    // streams.
    if (has_cells && !has_other_streaming) world.streaming.sweep.after_unload = false;
    if (distances.size() == 1 && !has_other_streaming)
      world.streaming.radius = {*distances.begin(), *distances.begin()};
    config_.apply_streaming(world);
  }

  // A map that is used again is named after its level too. A persistent map always keeps its own name.
  void name_scenes() {
    std::vector<std::string> files, names;
    for (const MapFile& map : content_.maps()) files.push_back(map.file);
    const std::vector<std::string> map_names = names_after_files(files);
    const auto name_of_map = [&](const MapFile* map) {
      return map_names[static_cast<std::size_t>(map - content_.maps().data())];
    };
    std::set<const MapFile*> used;
    for (const PlannedLevel& level : levels_) used.insert(&level.map());
    for (const PlannedLevel& level : levels_) {
      names.push_back(name_of_map(&level.map()));
      for (const PlannedScene& scene : std::span(level.scenes).subspan(1)) {
        const std::string own = scene.name.empty() ? name_of_map(scene.map) : scene.name;
        names.push_back(used.insert(scene.map).second ? own : name_of_map(&level.map()) + "/" + own);
      }
    }
    scene_names_ = unique_names(std::move(names));
  }

  std::vector<SceneId> add_level(const PlannedLevel& level) {
    World& world = imported_.world;
    std::vector<SceneId> scenes;
    LevelId id;
    for (const PlannedScene& plan : level.scenes) {
      Scene scene{.name = scene_names_[world.scenes.size()], .counts = plan.contents.counts};
      if (id) scene.space = world.levels[id].space;
      scene.blocking = plan.loader != Loader::level && (plan.blocks || !config_.streams_in_background());
      if (plan.unload_interval) scene.unload = {Hysteresis::Form::min_interval, *plan.unload_interval};
      scenes.push_back(imported_.add_scene(std::move(scene), {.source = plan.map->file}));
      files_.push_back(content_.loaded_with(plan.contents.files));
      if (!id) {
        id = imported_.add_level(scenes.back());
      } else if (plan.loader == Loader::level) {
        imported_.add_sublevel(id, scenes.back());
      }
    }
    return scenes;
  }

  std::vector<std::pair<LevelId, LevelId>> links() const {
    std::map<const MapFile*, LevelId> ids;
    for (std::size_t i = 0; i < levels_.size(); ++i) ids[&levels_[i].map()] = LevelId(i);
    std::vector<std::pair<LevelId, LevelId>> pairs;
    for (const PlannedLevel& level : levels_) {
      for (const MapFile* next : level.next) pairs.emplace_back(ids.at(&level.map()), ids.at(next));
    }
    return pairs;
  }

  const ProjectSource& source_;
  ImportedWorld imported_;
  ProjectFolder folder_;
  Config config_;
  Content content_;
  std::vector<PlannedLevel> levels_;
  std::vector<std::string> scene_names_;
  std::vector<std::vector<std::string>> files_;  // of each scene
};

}  // namespace
}  // namespace levelsim::unreal

namespace levelsim {

ImportedWorld import_unreal(const ProjectSource& source) { return unreal::ProjectReader(source).read(); }

}  // namespace levelsim
