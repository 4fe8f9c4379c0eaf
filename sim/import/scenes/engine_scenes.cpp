#include "sim/import/scenes/engine_scenes.h"

#include <fmt/core.h>

#include "sim/import/scenes/streamed_scenes.h"
#include "sim/import/shared/importer.h"
#include "sim/import/shared/names.h"

namespace levelsim {
namespace {

class EngineWorldBuilder {
 public:
  EngineWorldBuilder(const EngineProject& project, bool all, FileGraph& graph, ImportedWorld& imported)
      : project_(project),
        map_(map_scenes(project, graph, imported.entry)),
        grouped_(group_scenes(project, map_, all)),
        imported_(imported),
        world_(imported.world) {}

  void build(const ProjectFolder& folder) {
    if (grouped_.groups.empty()) fail_for_want_of_scenes(folder.path_of(""), imported_);
    add_scenes(folder);
    const SceneGroup& only = grouped_.groups.front();
    grouped_.groups.size() == 1 && !only.streamed.empty() ? add_open_world(only) : add_levels();
    choose_players();
    add_streaming(project_, map_, ids_, imported_);
    if (!world_.volumes.empty() || !world_.switchers.empty()) assume_hysteresis(imported_);
    assume("size", "that of the project's source files, which a build converts and compresses");
    assume("bounds",
           "the box around a scene's objects, in which a model or an image is a point; "
           "a scene with too little gets 4 s of walking");
  }

 private:
  void assume(std::string key, std::string text) {
    imported_.assumptions.push_back({std::move(key), std::move(text)});
  }

  // A scene that swaps rooms beneath itself holds the first of them only until it is left.
  Counts own_counts(std::size_t index) const {
    Counts counts = project_.scenes[index].counts;
    if (!grouped_.persistent.contains(index)) return counts;
    for (const std::string& file : map_.scenes[index].reach.held) {
      const Counts& room = project_.scenes[map_.index_of.at(file)].counts;
      for (const auto count : {&Counts::objects, &Counts::scripts, &Counts::colliders, &Counts::bodies})
        counts.*count = std::max<std::int64_t>(counts.*count - room.*count, 0);
    }
    return counts;
  }

  std::vector<std::string> files_of(std::size_t index) const {
    std::vector<std::string> files = map_.scenes[index].reach.files;
    if (grouped_.persistent.contains(index)) return files;
    for (const std::string& room : map_.scenes[index].reach.held)
      std::ranges::copy(map_.scenes[map_.index_of.at(room)].reach.files, std::back_inserter(files));
    return files;
  }

  void add_scenes(const ProjectFolder& folder) {
    std::vector<std::string> sources;
    sources.reserve(project_.scenes.size());
    for (const EngineScene& scene : project_.scenes) sources.push_back(scene.file);
    // Scenes that are left out count too, so that a scene has one name with and without `all`.
    const std::vector<std::string> names = names_after_files(sources);
    std::vector<std::vector<std::string>> files;
    ids_.resize(names.size());
    for (std::size_t index = 0; index < names.size(); ++index) {
      const bool is_persistent = grouped_.persistent.contains(index);
      if (!is_persistent && grouped_.group_of[index] == SceneGroups::none) {
        imported_.left_out.push_back(sources[index]);
        continue;
      }
      const WalkableBox& bounds = map_.scenes[index].bounds;
      const bool is_room = grouped_.is_room[index];
      ids_[index] =
          imported_.add_scene({.name = names[index],
                               .bounds = is_room ? std::optional(bounds.box) : std::nullopt,
                               .counts = own_counts(index),
                               .persistent = is_persistent},
                              {.source = sources[index], .bounds_assumed = is_room && bounds.is_assumed});
      files.push_back(files_of(index));
      if (project_.scenes[index].counts.largest() < Counts::max_count) continue;
      imported_.warnings.push_back(
          fmt::format("{}: its instances come to over {} objects, and only so many are counted",
                      folder.path_of(sources[index]), Counts::max_count));
    }
    add_file_sizes(folder, files, imported_);
    if (imported_.left_out.empty()) return;
    assume("scenes", fmt::format("players walk in {}; --all also takes {}", project_.place_rule,
                                 first_few(imported_.left_out)));
  }

  void set_start(std::size_t scene) {
    world_.start = ids_[scene];
    if (project_.scenes[scene].file == project_.first) return;
    assume("start",
           grouped_.first_room ? "the scene that " + project_.first + " leads to" : "the first scene");
  }

  void add_open_world(const SceneGroup& group) {
    if (group.has_host) world_.scenes[ids_[group.main]].persistent = true;
    for (const std::size_t scene : group.sublevels) world_.scenes[ids_[scene]].persistent = true;
    set_start(group.entrance);
  }

  void add_levels() {
    std::vector<std::pair<LevelId, LevelId>> links;
    for (const SceneGroup& group : grouped_.groups) {
      const LevelId level = imported_.add_level(ids_[group.main]);
      for (const std::size_t scene : group.sublevels) imported_.add_sublevel(level, ids_[scene]);
      for (const std::size_t scene : group.streamed)
        world_.scenes[ids_[scene]].space = world_.levels[level].space;
      if (group.entrance != group.main)
        world_.levels[level].gameplay_bounds = world_.scenes[ids_[group.entrance]].bounds;
      for (const std::size_t next : group.next) links.emplace_back(level, LevelId(next));
    }
    const auto first_place = std::ranges::find_if(map_.scenes, &PlacedScene::is_place);
    const std::size_t first =
        grouped_.first_room.value_or(static_cast<std::size_t>(first_place - map_.scenes.begin()));
    set_start(grouped_.groups[first < ids_.size() ? grouped_.group_of[first] : 0].main);
    join_levels(links, imported_);
    for (const SceneLink& link : map_.links) {
      if (link.kind == SceneLink::Kind::leads && link.has_trigger()) add_exits(link);
    }
  }

  void add_exits(const SceneLink& link) {
    const std::size_t from = grouped_.group_of[link.from], to = grouped_.group_of[link.to];
    if (from == SceneGroups::none || to == SceneGroups::none || from == to) return;
    const bool flat = project_.scenes[grouped_.groups[from].entrance].flat;
    for (Shape& shape : placed_shapes(*link.loader, map_.scenes[link.from].placement, flat))
      add_exit({link.loader->name, LevelId(from), LevelId(to), std::move(shape)}, imported_);
  }

  // Whether the world's units are those of 2D. A speed matters most where scenes stream, and there one in
  // pixels would outrun any loader in a scene that is measured in metres.
  bool is_flat() const {
    std::array<std::int64_t, 2> streamed{}, objects{};
    for (const SceneGroup& group : grouped_.groups) {
      const EngineScene& scene = project_.scenes[group.entrance];
      if (!map_.scenes[group.entrance].is_place) continue;
      streamed[scene.flat ? 1 : 0] += std::ssize(group.streamed);
      objects[scene.flat ? 1 : 0] += scene.counts.objects;
    }
    return streamed[0] == 0 && (streamed[1] > 0 || objects[1] >= objects[0]);
  }

  void choose_players() {
    constexpr int most_players = 4;
    const bool flat = is_flat();
    bool is_mixed = false;
    int players = project_.habits.is_networked ? most_players : 1;
    for (std::size_t index = 0; index < ids_.size(); ++index) {
      const EngineScene& scene = project_.scenes[index];
      if (ids_[index] && !scene.is_piece) players = std::clamp(scene.players, players, most_players);
      is_mixed = is_mixed || (map_.scenes[index].is_place && scene.flat != flat);
    }
    imported_.units = flat ? project_.flat_units : project_.solid_units;
    if (is_mixed)
      imported_.units +=
          flat ? "; in 3D scenes, " + project_.solid_units : "; in 2D scenes, " + project_.flat_units;
    imported_.players.speed = flat ? project_.flat_speed : project_.solid_speed;
    imported_.players.count = players;
    const std::string speed =
        flat ? project_.flat_speed_text : fmt::format("a run of {} metres a second", project_.solid_speed);
    assume("players",
           project_.habits.is_networked ? speed + "; four play, since the scripts use a network" : speed);
  }

  const EngineProject& project_;
  const SceneMap map_;
  const SceneGroups grouped_;
  ImportedWorld& imported_;
  World& world_;
  std::vector<SceneId> ids_;  // of the project's scenes; none for one that is left out
};

}  // namespace

void add_engine_scenes(const EngineProject& project, bool all, const ProjectFolder& folder, FileGraph& graph,
                       ImportedWorld& imported) {
  EngineWorldBuilder(project, all, graph, imported).build(folder);
}

}  // namespace levelsim
