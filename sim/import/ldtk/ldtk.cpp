// Turns the levels of an LDtk project into scenes: where each lies, and which are neighbours.

#include "sim/import/ldtk/ldtk.h"

#include <fmt/core.h>

#include <map>
#include <span>

#include "sim/import/shared/importer.h"
#include "sim/import/shared/layout.h"
#include "sim/import/shared/names.h"

namespace levelsim {
namespace {

constexpr std::int64_t bytes_a_level = 4000, bytes_an_entity = 500, bytes_a_tile = 16, bytes_a_cell = 4;
constexpr double cells_a_second = 8;

// Editors store no usable position in a linear layout, so the order alone places the levels.
IndexPairs line_up(LdtkWorld& world) {
  IndexPairs pairs;
  for (std::size_t i = 1; i < world.levels.size(); ++i) {
    const LdtkLevel& previous = world.levels[i - 1];
    if (world.layout == LdtkWorld::Layout::row) world.levels[i].x = previous.x + previous.width;
    if (world.layout == LdtkWorld::Layout::column) world.levels[i].y = previous.y + previous.height;
    pairs.emplace_back(i - 1, i);
  }
  return pairs;
}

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

void add_scenes(LdtkProject& project, const ProjectFolder& folder, ImportedWorld& imported) {
  SceneJoins joins;
  std::vector<const LdtkLevel*> levels;
  std::map<std::string_view, std::size_t> index_of;
  std::vector<std::vector<std::string>> files;
  for (LdtkWorld& world : project.worlds) {
    const bool is_placed = world.layout == LdtkWorld::Layout::placed;
    for (const auto& [a, b] : is_placed ? placed_neighbours(world.levels, imported.entry) : line_up(world)) {
      joins.adjacent.emplace_back(levels.size() + a, levels.size() + b);
    }
    for (const LdtkLevel& level : world.levels) {
      index_of.emplace(level.id, levels.size());
      levels.push_back(&level);
      const SceneId scene = add_level_scene(level, world.name, imported);
      if (level.has_player && !imported.world.start) imported.world.start = scene;
      files.push_back(level.images);
      if (level.has_own_file) files.back().push_back(level.source);
    }
  }
  for (std::size_t i = 0; i < levels.size(); ++i) {
    for (const std::string& id : levels[i]->linked_ids) {
      if (index_of.contains(id)) joins.links.emplace_back(i, index_of.at(id));
    }
  }
  join_scenes(joins, imported);
  add_file_sizes(folder, files, imported);
}

void choose_start_and_speed(const LdtkProject& project, ImportedWorld& imported) {
  imported.players.speed = cells_a_second * project.grid;
  imported.assumptions.push_back({"start", !imported.world.start
                                               ? "the first level, since none has a player entity"
                                               : "the first level with a player entity"});
  if (!imported.world.start) imported.world.start = SceneId(0);
  imported.assumptions.push_back(
      {"players", fmt::format("{} cells of {} pixels a second", cells_a_second, project.grid)});
}

}  // namespace

// A project lists every level that it has, so there is nothing for `all` to add.
ImportedWorld import_ldtk(const ProjectSource& source) {
  LdtkProject project = read_ldtk_project(source);
  rename_repeats(project);
  ImportedWorld imported;
  imported.tool = "LDtk " + project.version;
  imported.entry = project.file_name;
  imported.units = "pixels, y down";
  imported.warnings = project.warnings;
  add_scenes(project, ProjectFolder(folder_of(source.path), source.encoding), imported);
  choose_start_and_speed(project, imported);
  if (std::ranges::any_of(imported.scene_notes, &SceneNotes::size_assumed)) {
    imported.assumptions.push_back(
        {"size", fmt::format("{} B a level, {} B an entity, {} B a tile and {} B a filled cell, where a "
                             "level has no file of its own",
                             bytes_a_level, bytes_an_entity, bytes_a_tile, bytes_a_cell)});
  }
  imported.assumptions.push_back(
      {"objects", "one for each entity, and no scripts, colliders or bodies, which LDtk does not record"});
  if (std::ranges::any_of(project.worlds,
                          [](const LdtkWorld& world) { return world.layout != LdtkWorld::Layout::placed; })) {
    imported.assumptions.push_back(
        {"bounds", "the levels of a linear layout lie end to end, in their order"});
  }
  return imported;
}

}  // namespace levelsim
