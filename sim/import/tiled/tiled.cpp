// Turns the maps of a Tiled world into scenes.

#include "sim/import/shared/importer.h"

#include <fmt/core.h>

#include <filesystem>
#include <map>
#include <set>

#include "sim/import/shared/layout.h"
#include "sim/import/shared/names.h"
#include "sim/import/tiled/links.h"

namespace levelsim::tiled {
namespace {

bool has_any_ending(std::string_view file, std::initializer_list<std::string_view> endings) {
  return std::ranges::any_of(endings, [&](std::string_view ending) { return has_ending(file, ending); });
}

class WorldReader {
 public:
  explicit WorldReader(const ProjectSource& source)
      : path_(source.path),
        is_folder_(std::filesystem::is_directory(path_)),
        folder_(is_folder_ ? path_ : folder_of(path_), source.encoding) {}

  ImportedWorld read() {
    imported_.tool = "Tiled";
    imported_.entry = is_folder_ ? path_ : file_name_of(path_);
    imported_.units = "pixels, y down";
    imported_.layout.y_down = true;
    for (const Placement& placement : placements()) add_scene(placement);
    if (imported_.world.scenes.empty()) fail_for_want_of_scenes(path_, imported_);
    const std::vector<std::string> names = names_after_files(sources_);
    for (const SceneId scene : imported_.world.scenes.ids())
      imported_.world.scenes[scene].name = names[scene.index()];
    std::vector<std::vector<std::string>> files;
    files.reserve(maps_.size());
    for (std::size_t i = 0; i < maps_.size(); ++i) files.push_back(files_of(sources_[i], maps_[i]));
    add_file_sizes(folder_, files, imported_);
    choose_start();
    const Doors doors = find_doors();
    ScenePairs touching = is_folder_ ? ScenePairs() : touching_scenes(imported_);
    // A .world file in which nothing meets or leads anywhere only lays its maps out for the editor.
    if (maps_.size() > 1 && (is_folder_ || (touching.empty() && doors.empty()))) {
      join_as_levels(doors);
    } else {
      join_as_world(std::move(touching), doors);
    }
    imported_.assumptions.push_back(
        {"objects",
         "those of object layers, and no scripts, colliders or bodies, which Tiled does not record"});
    return std::move(imported_);
  }

 private:
  // The object that names another map, if an object does, in the coordinates of the world.
  using Doors = std::map<std::pair<SceneId, SceneId>, std::optional<Point>>;

  void choose_start() {
    const auto start = std::ranges::find_if(maps_, &Map::has_player);
    const std::size_t first = start == maps_.end() ? 0 : static_cast<std::size_t>(start - maps_.begin());
    imported_.world.start = SceneId(first);
    imported_.assumptions.push_back({"start", start == maps_.end()
                                                  ? "the first map, since none has a player object"
                                                  : "the first map with a player object"});
    constexpr double tiles_a_second = 8;
    const double tile = maps_[first].is_map ? maps_[first].tile_width : 16;
    imported_.players.speed = tiles_a_second * tile;
    imported_.assumptions.push_back(
        {"players", fmt::format("{} tiles of {} pixels a second", tiles_a_second, tile)});
  }

  std::vector<Placement> placements() const {
    if (has_ending(path_, ".world") && !is_folder_) {
      return parse_placements(folder_.text_of(imported_.entry), path_,
                              folder_.list("", [](const std::string&) { return false; }));
    }
    if (!is_folder_) return {{imported_.entry}};
    std::vector<Placement> found;
    for (const std::string& file : folder_.list("", [](const std::string&) { return true; })) {
      if (has_any_ending(file, {".tmx", ".tmj"})) found.push_back({file});
    }
    return found;
  }

  void add_scene(const Placement& placement) {
    Map map;
    Box bounds = Box::flat(0, 0, placement.size.x, placement.size.y);
    const std::string path = folder_.path_of(placement.file);
    try {
      map = parse_map(folder_.text_of(placement.file), path);
      if (!map.is_map) throw InputError({path}, "this is not a map");
      bounds = map.bounds();
    } catch (const InputError& error) {
      // A damaged map keeps its place, so that its neighbours stay joined.
      const bool keeps_place = folder_.has(placement.file) && placement.size.x >= 1 &&
                               placement.size.y >= 1 &&
                               has_any_ending(placement.file, {".tmx", ".tmj", ".json", ".xml"});
      imported_.warnings.push_back(
          fmt::format("{}; the map is {}", error.what(), keeps_place ? "imported empty" : "left out"));
      if (!keeps_place) return;
    }
    imported_.add_scene({.bounds = bounds.moved(placement.origin), .counts = {.objects = map.objects}},
                        {.source = placement.file, .bounds_assumed = !map.is_map, .tiles = map.tiles});
    sources_.push_back(placement.file);
    origins_.push_back(placement.origin);
    maps_.push_back(std::move(map));
  }

  // A tileset or a template. One that cannot be read names no images, and the map's counts do not depend on
  // it.
  const Map& part_of(const std::string& file) {
    const auto [known, is_new] = parts_.try_emplace(file);
    if (!is_new || !folder_.has(file) ||
        !has_any_ending(file, {".tsx", ".tsj", ".tx", ".tj", ".json", ".xml"}))
      return known->second;
    try {
      known->second = parse_map(folder_.text_of(file), folder_.path_of(file));
    } catch (const InputError& error) {
      imported_.warnings.push_back(fmt::format("{}; its images are not counted", error.what()));
    }
    return known->second;
  }

  // Also finds a player that only a template names.
  std::vector<std::string> files_of(const std::string& source, Map& map) {
    std::vector<std::string> files{source};
    std::set<std::string> seen{source};
    for (std::size_t next = 0; next < files.size(); ++next) {
      const Map& holder = next == 0 ? map : part_of(files[next]);
      map.has_player = map.has_player || holder.has_player;
      for (const std::string& named : holder.files) {
        const std::string file = path_beside(files[next], named);
        if (seen.insert(file).second) files.push_back(file);
      }
    }
    return files;
  }

  // An object has the properties of its template, but for those that it sets itself.
  std::vector<std::string> maps_named_by(const PropertyHolder& holder, const std::string& source,
                                         const SceneNames& names) {
    std::vector<std::string> maps;
    const auto add = [&](const PropertyHolder::Text& text, const std::string& file) {
      std::ranges::move(maps_named_in(text, file, names), std::back_inserter(maps));
    };
    for (const PropertyHolder::Text& text : holder.texts) add(text, source);
    if (holder.template_file.empty()) return maps;
    const std::string file = path_beside(source, holder.template_file);
    for (const PropertyHolder& original : part_of(file).holders) {
      for (const PropertyHolder::Text& text : original.texts) {
        if (std::ranges::count(holder.texts, text.property, &PropertyHolder::Text::property) == 0)
          add(text, file);
      }
    }
    return maps;
  }

  Doors find_doors() {
    const SceneNames names(sources_);
    Doors doors;
    for (const SceneId scene : imported_.world.scenes.ids()) {
      const Map& map = maps_[scene.index()];
      for (const PropertyHolder& holder : map.holders) {
        for (const std::string& file : maps_named_by(holder, sources_[scene.index()], names)) {
          const auto far_side =
              static_cast<std::size_t>(std::ranges::find(sources_, file) - sources_.begin());
          if (far_side == scene.index()) continue;
          std::optional<Point>& place = doors[{scene, SceneId(far_side)}];
          if (!place && holder.centre)
            place = imported_.world.scenes[scene].bounds->nearest_to(origins_[scene.index()] +
                                                                     map.drawn_at(*holder.centre));
        }
      }
    }
    return doors;
  }

  void join_as_world(ScenePairs touching, const Doors& doors) {
    SceneJoins joins{.adjacent = std::move(touching)};
    for (const auto& [pair, place] : doors) {
      joins.links.push_back(pair);
      if (place) joins.door_places[pair] = *place;
    }
    join_scenes(joins, imported_);
  }

  void join_as_levels(const Doors& doors) {
    World& world = imported_.world;
    for (const SceneId scene : world.scenes.ids()) imported_.add_level(scene);
    std::vector<std::pair<LevelId, LevelId>> links;
    for (const auto& [pair, place] : doors) {
      const auto [from, to] =
          links.emplace_back(world.scenes[pair.first].level, world.scenes[pair.second].level);
      if (!place) continue;
      const Map& map = maps_[pair.first.index()];
      const Point half{map.tile_width / 2, map.tile_height / 2};
      add_exit({"to " + world.levels[to].name, from, to,
                Box::flat(-half.x, -half.y, half.x, half.y).moved(*place)},
               imported_);
    }
    join_levels(links, imported_);
    imported_.assumptions.push_back(
        {"space", "the maps replace one another, since no .world file puts them edge to edge"});
  }

  std::string path_;
  bool is_folder_;
  ProjectFolder folder_;
  ImportedWorld imported_;
  std::vector<Map> maps_;             // of the scenes
  std::vector<std::string> sources_;  // the files of those maps
  std::vector<Point> origins_;
  std::map<std::string, Map> parts_;
};

}  // namespace
}  // namespace levelsim::tiled

namespace levelsim {

ImportedWorld import_tiled(const ProjectSource& source) { return tiled::WorldReader(source).read(); }

}  // namespace levelsim
