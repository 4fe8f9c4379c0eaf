// Turns the levels of an LDtk project into scenes: where each lies, and which are neighbours.

#include "sim/input/import/ldtk.h"

#include <fmt/core.h>

#include <map>
#include <numeric>
#include <set>
#include <span>

#include "sim/input/import/unique_names.h"

namespace levelsim {
namespace {

constexpr std::int64_t bytes_a_level = 4000, bytes_an_entity = 500, bytes_a_tile = 16, bytes_a_cell = 4;
constexpr double cells_a_second = 8;

using LevelPairs = std::vector<std::pair<std::size_t, std::size_t>>;

// Editors store no usable position in a linear layout, so the order alone places the levels.
LevelPairs line_up(LdtkWorld& world) {
  LevelPairs pairs;
  for (std::size_t i = 1; i < world.levels.size(); ++i) {
    const LdtkLevel& previous = world.levels[i - 1];
    if (world.layout == LdtkWorld::Layout::row) world.levels[i].x = previous.x + previous.width;
    if (world.layout == LdtkWorld::Layout::column) world.levels[i].y = previous.y + previous.height;
    pairs.emplace_back(i - 1, i);
  }
  return pairs;
}

enum class Contact : std::uint8_t { apart, corner, edge, overlap };

// As seen from above, whatever the depths.
Contact contact_of(const LdtkLevel& a, const LdtkLevel& b) {
  const double across = std::min(a.x + a.width, b.x + b.width) - std::max(a.x, b.x);
  const double down = std::min(a.y + a.height, b.y + b.height) - std::max(a.y, b.y);
  if (across < 0 || down < 0) return Contact::apart;
  if (across == 0 && down == 0) return Contact::corner;
  return across == 0 || down == 0 ? Contact::edge : Contact::overlap;
}

// The editor's own list can be stale, and older versions leave the other depths out of it.
LevelPairs touching_levels(std::span<const LdtkLevel> levels) {
  std::vector<std::size_t> by_x(levels.size());
  std::iota(by_x.begin(), by_x.end(), 0);
  std::ranges::sort(by_x, {}, [&](std::size_t index) { return levels[index].x; });
  LevelPairs pairs;
  for (std::size_t i = 0; i < by_x.size(); ++i) {
    const LdtkLevel& level = levels[by_x[i]];
    for (std::size_t j = i + 1; j < by_x.size() && levels[by_x[j]].x <= level.x + level.width; ++j) {
      const int depths_apart = std::abs(level.depth - levels[by_x[j]].depth);
      const Contact needed = depths_apart == 0 ? Contact::edge : Contact::overlap;
      if (depths_apart <= 1 && contact_of(level, levels[by_x[j]]) >= needed)
        pairs.emplace_back(by_x[i], by_x[j]);
    }
  }
  return pairs;
}

LevelPairs placed_neighbours(std::span<const LdtkLevel> levels) {
  LevelPairs pairs = touching_levels(levels);
  std::map<std::string_view, std::size_t> index_of;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (!levels[i].id.empty()) index_of.emplace(levels[i].id, i);
  }
  for (std::size_t i = 0; i < levels.size(); ++i) {
    for (const std::string& id : levels[i].neighbour_ids) {
      const auto other = index_of.find(id);
      if (other == index_of.end() || other->second == i) continue;
      if (contact_of(levels[i], levels[other->second]) != Contact::corner)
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

ImportedScene scene_of(const LdtkLevel& level, const std::string& world_name) {
  const std::string depth = fmt::format("{}depth {}", world_name.empty() ? "" : " ", level.depth);
  return {.name = level.name,
          .source = level.source,
          .space = level.depth == 0 ? world_name : world_name + depth,
          .counts = {.objects = level.entities},
          .size = {bytes_a_level + level.entities * bytes_an_entity + level.tiles * bytes_a_tile +
                   level.cells * bytes_a_cell},
          .bounds = Box::flat(level.x, level.y, level.x + level.width, level.y + level.height)};
}

void add_scenes(LdtkWorld& world, ImportedWorld& imported) {
  const LevelPairs pairs =
      world.layout == LdtkWorld::Layout::placed ? placed_neighbours(world.levels) : line_up(world);
  std::vector<std::set<std::size_t>> neighbours(world.levels.size());
  for (const auto& [a, b] : pairs) {
    neighbours[a].insert(b);
    neighbours[b].insert(a);
  }
  for (std::size_t i = 0; i < world.levels.size(); ++i) {
    ImportedScene& scene = imported.scenes.emplace_back(scene_of(world.levels[i], world.name));
    for (const std::size_t other : neighbours[i]) scene.neighbours.push_back(world.levels[other].name);
  }
}

void choose_start_and_speed(const LdtkProject& project, ImportedWorld& imported) {
  imported.speed = cells_a_second * project.grid;
  for (const LdtkWorld& world : project.worlds) {
    for (const LdtkLevel& level : world.levels) {
      if (level.has_player && imported.start.empty()) imported.start = level.name;
    }
  }
  imported.assumptions.push_back({"start", imported.start.empty()
                                               ? "the first level, since none has a player entity"
                                               : "the first level with a player entity"});
  if (imported.start.empty()) imported.start = imported.scenes.front().name;
  imported.assumptions.push_back(
      {"players", fmt::format("{} cells of {} pixels a second", cells_a_second, project.grid)});
}

}  // namespace

// A project lists every level that it has, so there is nothing for `all` to add.
ImportedWorld import_ldtk(const std::string& path, bool /*all*/) {
  LdtkProject project = read_ldtk_project(path);
  rename_repeats(project);
  ImportedWorld imported{.tool = "LDtk " + project.version,
                         .entry = project.file_name,
                         .units = "pixels, y down",
                         .warnings = project.warnings};
  for (LdtkWorld& world : project.worlds) add_scenes(world, imported);
  choose_start_and_speed(project, imported);
  imported.assumptions.push_back(
      {"size",
       fmt::format(
           "{} B a level, {} B an entity, {} B a tile and {} B a filled cell, without images or sound",
           bytes_a_level, bytes_an_entity, bytes_a_tile, bytes_a_cell)});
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
