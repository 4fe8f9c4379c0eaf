// Turns the levels of an LDtk project into scenes: where each lies, and which are neighbours.

#include "sim/import/ldtk/ldtk.h"

#include <fmt/core.h>

#include <map>
#include <span>

#include "sim/import/scenes/scene_names.h"
#include "sim/import/shared/importer.h"
#include "sim/import/shared/layout.h"
#include "sim/import/shared/names.h"

namespace levelsim {
namespace {

constexpr std::int64_t bytes_a_level = 4000, bytes_an_entity = 500, bytes_a_tile = 16, bytes_a_cell = 4;
constexpr double cells_a_second = 8;

Box bounds_of_level(const LdtkLevel& level) {
  return Box::flat(level.x, level.y, level.x + level.width, level.y + level.height);
}

// The editor's own list can be stale, and older versions leave the other depths out of it.
IndexPairs touching_levels(std::span<const LdtkLevel> levels, const std::string& file) {
  std::vector<Box> boxes;
  for (const LdtkLevel& level : levels) boxes.push_back(bounds_of_level(level));
  IndexPairs pairs;
  for (const auto& [a, b] : meeting_pairs(boxes, file)) {
    const int depths_apart = std::abs(levels[a].depth - levels[b].depth);
    const Contact needed = depths_apart == 0 ? Contact::edge : Contact::overlap;
    if (depths_apart <= 1 && contact_of(boxes[a], boxes[b]) >= needed) pairs.emplace_back(a, b);
  }
  return pairs;
}

IndexPairs placed_neighbours(std::span<const LdtkLevel> levels, const std::string& file) {
  IndexPairs pairs = touching_levels(levels, file);
  std::map<std::string_view, std::size_t> index_of;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (!levels[i].id.empty()) index_of.emplace(levels[i].id, i);
  }
  for (std::size_t i = 0; i < levels.size(); ++i) {
    for (const std::string& id : levels[i].neighbour_ids) {
      const auto other = index_of.find(id);
      if (other == index_of.end() || other->second == i) continue;
      if (contact_of(bounds_of_level(levels[i]), bounds_of_level(levels[other->second])) != Contact::corner)
        pairs.emplace_back(i, other->second);
    }
  }
  return pairs;
}

void rename_repeats(LdtkProject& project) {
  std::vector<std::string> world_names, level_names;
  for (const LdtkWorld& world : project.worlds) {
    world_names.push_back(world.name);
    for (const LdtkLevel& level : world.levels) level_names.push_back(level.name);
  }
  world_names = unique_names(std::move(world_names));
  level_names = unique_names(std::move(level_names));
  auto world_name = world_names.begin(), level_name = level_names.begin();
  for (LdtkWorld& world : project.worlds) {
    world.name = project.worlds.size() == 1 ? "" : *world_name++;
    for (LdtkLevel& level : world.levels) {
      if (level.name != *level_name) {
        project.warnings.push_back(
            fmt::format("{}: the level name '{}' is repeated or unusable, so that scene is called '{}'",
                        project.file_name, level.name, *level_name));
      }
      level.name = *level_name++;
    }
  }
}

SceneId add_level_scene(const LdtkLevel& level, const std::string& world_name, ImportedWorld& imported) {
  const std::string depth = fmt::format("{}depth {}", world_name.empty() ? "" : " ", level.depth);
  const Bytes estimate{bytes_a_level + level.entities * bytes_an_entity + level.tiles * bytes_a_tile +
                       level.cells * bytes_a_cell};
  const Bytes size = level.has_own_file ? Bytes{} : estimate;
  return imported.add_scene(
      {.name = level.name,
       .space = imported.space_named(level.depth == 0 ? world_name : world_name + depth),
       .bounds = bounds_of_level(level),
       .size = size,
       .memory = size,
       .counts = {.objects = level.entities}},
      {.source = level.source, .size_assumed = !level.has_own_file, .tiles = level.tiles});
}

// The levels of a map are neighbours. Those of a linear layout have no place, and each replaces the one
// before.
class LdtkSceneBuilder {
 public:
  explicit LdtkSceneBuilder(ImportedWorld& imported) : imported_(imported), world_(imported.world) {}

  void add_world(const LdtkWorld& world) {
    const std::size_t first = levels_.size();
    for (const LdtkLevel& level : world.levels) {
      const SceneId scene = add_level_scene(level, world.is_linear ? "" : world.name, imported_);
      if (!level.id.empty()) scene_with_id_.emplace(level.id, scene);
      if (world.is_linear) imported_.add_level(scene);
      if (world.is_linear && levels_.size() > first)
        next_.emplace_back(LevelId(world_.levels.size() - 2), world_.scenes[scene].level);
      levels_.push_back(&level);
    }
    if (world.is_linear) return;
    for (const auto& [a, b] : placed_neighbours(world.levels, imported_.entry))
      joins_.adjacent.emplace_back(first + a, first + b);
  }

  void finish(const ProjectFolder& folder) {
    choose_start();
    std::vector<std::string> names;
    std::vector<std::vector<std::string>> files;
    for (const LdtkLevel* level : levels_) {
      names.push_back(level->name + ".ldtkl");
      files.push_back(level->images);
      if (level->has_own_file) files.back().push_back(level->source);
    }
    const SceneNames scene_names(names);
    const NameIndex scenes(world_.scenes, "scene");
    for (const SceneId from : world_.scenes.ids()) {
      for (const LdtkLink& link : levels_[from.index()]->links) {
        const auto known = scene_with_id_.find(link.level_id.empty() ? link.text : link.level_id);
        if (known != scene_with_id_.end()) add_link(from, known->second, link);
        for (const std::string& name : scene_names.named_in(link.text))
          add_link(from, scenes.find(stem_of(name)), link);
      }
    }
    join_levels(next_, imported_);
    join_scenes(joins_, imported_);
    add_file_sizes(folder, files, imported_);
  }

 private:
  void choose_start() {
    const auto with_player = std::ranges::find_if(levels_, &LdtkLevel::has_player);
    if (with_player != levels_.end()) {
      world_.start = SceneId(static_cast<std::size_t>(with_player - levels_.begin()));
      imported_.assumptions.push_back({"start", "the first level with a player entity"});
      return;
    }
    // From a map a run can change to any level of a linear layout, but not the other way.
    const auto on_map = std::ranges::find(world_.scenes, LevelId(), &Scene::level);
    world_.start =
        SceneId(on_map == world_.scenes.end() ? 0 : static_cast<std::size_t>(on_map - world_.scenes.begin()));
    imported_.assumptions.push_back(
        {"start", "the first level, of a map if there is one, since none has a player entity"});
  }

  void add_link(SceneId from, SceneId to, const LdtkLink& link) {
    if (!to || from == to) return;
    const LevelId from_level = world_.scenes[from].level, to_level = world_.scenes[to].level;
    if (from_level && to_level) {
      next_.emplace_back(from_level, to_level);
      if (link.place) add_exit({link.holder, from_level, to_level, *link.place}, imported_);
    } else if (!from_level && !to_level) {
      joins_.links.emplace_back(from, to);
      const LdtkLevel& level = *levels_[from.index()];
      if (link.place)
        joins_.door_places.emplace(std::pair(from, to), link.place->centre() + Point{level.x, level.y});
    }
  }

  ImportedWorld& imported_;
  World& world_;
  std::vector<const LdtkLevel*> levels_;  // of the scenes
  std::map<std::string, SceneId> scene_with_id_;
  SceneJoins joins_;
  std::vector<std::pair<LevelId, LevelId>> next_;
};

}  // namespace

// A project lists every level that it has, so there is nothing for `all` to add.
ImportedWorld import_ldtk(const ProjectSource& source) {
  LdtkProject project = read_ldtk_project(source);
  rename_repeats(project);
  ImportedWorld imported;
  imported.tool = "LDtk " + project.version;
  imported.entry = project.file_name;
  imported.units = "pixels, y down";
  imported.layout.y_down = true;
  imported.warnings = project.warnings;
  LdtkSceneBuilder builder(imported);
  for (const LdtkWorld& world : project.worlds) builder.add_world(world);
  builder.finish(ProjectFolder(folder_of(source.path), source.encoding));
  imported.players.speed = cells_a_second * project.grid;
  imported.assumptions.push_back(
      {"players", fmt::format("{} cells of {} pixels a second", cells_a_second, project.grid)});
  if (std::ranges::any_of(imported.scene_notes, &SceneNotes::size_assumed)) {
    imported.assumptions.push_back(
        {"size", fmt::format("{} B a level, {} B an entity, {} B a tile and {} B a filled cell, where a "
                             "level has no file of its own",
                             bytes_a_level, bytes_an_entity, bytes_a_tile, bytes_a_cell)});
  }
  imported.assumptions.push_back(
      {"objects", "one for each entity, and no scripts, colliders or bodies, which LDtk does not record"});
  if (!imported.world.levels.empty())
    imported.assumptions.push_back(
        {"flow", "the levels of a linear layout replace one another, in their order"});
  return imported;
}

}  // namespace levelsim
