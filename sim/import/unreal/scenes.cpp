#include "sim/import/unreal/scenes.h"

namespace levelsim::unreal {
namespace {

// A tile's position is relative to its parent's.
Point position_of_tile(const MapFile& map, const Content& content) {
  constexpr int deepest = 64;
  Point position;
  const MapFile* tile = &map;
  for (int depth = 0; depth < deepest && tile != nullptr && tile->tile; ++depth) {
    position = position + tile->tile->position;
    tile = content.find_map(tile->tile->parent);
  }
  return position;
}

// Null if the actor is always loaded.
const Grid* grid_of(const Actor& actor, const MapFile& map) {
  if (!actor.is_spatial || !is_in_range(actor.transform->origin)) return nullptr;
  const auto named = std::ranges::find(map.grids, actor.grid, &Grid::name);
  return named == map.grids.end() ? &map.grids.front() : &*named;
}

}  // namespace

void SceneContents::add(const SceneContents& other, const Affine& transform) {
  counts = capped_sum(counts, other.counts);
  all.add(other.all, transform);
  solid.add(other.solid, transform);
  files.insert(other.files.begin(), other.files.end());
  maps.insert(other.maps.begin(), other.maps.end());
  named.insert(other.named.begin(), other.named.end());
  if (player_start || !other.player_start) return;
  if (const Point start = transform(*other.player_start); is_in_range(start)) player_start = start;
}

const MapFile* ScenePlanner::find(const std::string& package, const MapFile& holder) {
  const MapFile* map = content_.find_map(package);
  // A file that is there but cannot be read has a warning of its own.
  if (map == nullptr && !package.empty() && !folder_.has(content_.file_of(package)))
    warnings_.push_back(fmt::format("{}: the map {} is not in the project, so it is left out",
                                    folder_.path_of(holder.file), package));
  return map == &holder ? nullptr : map;
}

SceneContents ScenePlanner::contents_of(const Actor& actor, const MapFile& map) {
  SceneContents contents{.counts = actor.counts};
  if (!actor.file.empty()) contents.files.insert(actor.file);
  for (const std::string& text : actor.texts) {
    if (const MapFile* named = content_.find_map(text)) contents.named.insert(named);
  }
  if (actor.transform && !actor.is_global && !actor.volume) {
    contents.all = contents.solid = actor.solid;
    if (!actor.solid.has_shapes() && actor.instance.empty()) contents.all.mark(actor.transform->origin);
    if (actor.class_name.find("PlayerStart") != std::string::npos)
      contents.player_start = actor.transform->origin;
  }
  if (const MapFile* instance = find(actor.instance, map))
    contents.add(whole(*instance, actor.transform.value_or(Affine{})).contents, {});
  return contents;
}

PlannedScene ScenePlanner::whole(const MapFile& map, const Affine& transform) {
  const SceneContents* expanded = expanded_.get(map.file, [&](const std::string& file) {
    SceneContents contents{.files = {file}, .maps = {&map}};
    for (const Actor& actor : map.actors) contents.add(contents_of(actor, map), {});
    return contents;
  });
  PlannedScene scene{.map = &map};
  if (expanded != nullptr) scene.contents.add(*expanded, transform);
  return scene;
}

// A World Composition lists no tiles. They are the maps in its folder and below.
std::vector<const MapFile*> ScenePlanner::tiles_of(const MapFile& map) const {
  std::vector<const MapFile*> tiles;
  if (!map.is_composition) return tiles;
  for (const MapFile& other : content_.maps()) {
    if (other.tile && !other.is_composition && other.file.starts_with(folder_of(map.file)))
      tiles.push_back(&other);
  }
  return tiles;
}

std::vector<const MapFile*> ScenePlanner::maps_in(const MapFile& map) const {
  std::vector<const MapFile*> maps = tiles_of(map);
  for (const StreamingLevel& level : map.sublevels) maps.push_back(content_.find_map(level.package));
  for (const Actor& actor : map.actors) maps.push_back(content_.find_map(actor.instance));
  std::erase_if(maps, [&](const MapFile* other) { return other == nullptr || other == &map; });
  return maps;
}

void ScenePlanner::add_sublevels(const MapFile& map, std::vector<PlannedScene>& scenes) {
  std::map<std::string_view, const Actor*> volumes;
  for (const Actor& actor : map.actors) {
    if (actor.volume) volumes.emplace(actor.name, &actor);
  }
  for (const StreamingLevel& level : map.sublevels) {
    const MapFile* sublevel = find(level.package, map);
    if (sublevel == nullptr) continue;
    PlannedScene& scene = scenes.emplace_back(whole(*sublevel, level.transform));
    // The engine ignores the volumes of a sublevel that is always loaded.
    if (level.always_loaded) continue;
    for (const std::string& name : level.volumes) {
      if (const auto volume = volumes.find(name); volume != volumes.end())
        scene.volumes.push_back(volume->second);
    }
    const bool is_driven = std::ranges::any_of(scene.volumes, [](const Actor* actor) {
      return !actor->volume->preview_only && !actor->volume->hulls.empty();
    });
    scene.loader = is_driven ? Loader::volumes : level.initially_loaded ? Loader::level : Loader::script;
    scene.blocks = level.blocks;
    scene.unload_interval = level.unload_interval;
  }
}

void ScenePlanner::add_tiles(const MapFile& map, std::vector<PlannedScene>& scenes) {
  for (const MapFile* tile : tiles_of(map)) {
    if (std::ranges::count(scenes, tile, &PlannedScene::map) != 0) continue;
    const Affine placement{.origin = position_of_tile(*tile, content_)};
    PlannedScene& scene = scenes.emplace_back(whole(*tile, placement));
    // The engine measures from the bounds in the record, even if they are stale.
    Extent recorded, placed;
    if (tile->tile->bounds) recorded.cover(*tile->tile->bounds);
    placed.add(recorded, placement);
    const std::optional<Box> area = placed.has_shapes() ? placed.box() : scene.contents.all.box();
    scene.loader = tile->tile->distance && area ? Loader::distance : Loader::script;
    scene.area = area.value_or(Box{});
    scene.distance = tile->tile->distance.value_or(0);
  }
}

// The editor makes cells only when it cooks. Like it, this puts an actor that is wider than a cell into a
// coarser grid, whose cells are 2, 4 or more times as wide.
void ScenePlanner::add_cells(const MapFile& map, std::vector<PlannedScene>& scenes) {
  std::map<std::tuple<const Grid*, int, std::int64_t, std::int64_t>, PlannedScene> cells;
  for (const Actor& actor : map.actors) {
    const SceneContents contents = contents_of(actor, map);
    const Grid* grid = grid_of(actor, map);
    if (grid == nullptr) {
      scenes.front().contents.add(contents, {});
      continue;
    }
    const Box box = contents.all.box().value_or(Box{actor.transform->origin, actor.transform->origin});
    int level = 0;
    while (std::ldexp(grid->cell_size, level) < std::max(box.max.x - box.min.x, box.max.y - box.min.y))
      ++level;
    const double size = std::ldexp(grid->cell_size, level);
    const double x = std::floor(box.centre().x / size), y = std::floor(box.centre().y / size);
    PlannedScene& cell = cells[{grid, level, std::llround(x), std::llround(y)}];
    cell.contents.add(contents, {});
    const Box all = cell.contents.all.box().value_or(box);
    cell.area = {{x * size, y * size, all.min.z}, {(x + 1) * size, (y + 1) * size, all.max.z}};
  }
  for (auto& [key, cell] : cells) {
    const auto [grid, level, x, y] = key;
    cell.name = fmt::format("{}_L{}_X{}_Y{}", grid->name, level, x, y);
    cell.map = &map;
    cell.loader = Loader::distance;
    cell.distance = grid->loading_range;
    scenes.push_back(std::move(cell));
  }
}

std::vector<PlannedScene> ScenePlanner::scenes_of(const MapFile& map) {
  std::vector<PlannedScene> scenes{{.map = &map, .contents = {.files = {map.file}, .maps = {&map}}}};
  add_sublevels(map, scenes);
  add_tiles(map, scenes);
  if (!map.grids.empty()) {
    add_cells(map, scenes);
    return scenes;
  }
  for (const Actor& actor : map.actors) {
    SceneContents contents = contents_of(actor, map);
    if (const MapFile* instance = content_.find_map(actor.instance);
        instance != nullptr && instance != &map) {
      scenes.push_back({.map = instance, .contents = std::move(contents)});
    } else {
      scenes.front().contents.add(contents, {});
    }
  }
  return scenes;
}

}  // namespace levelsim::unreal
