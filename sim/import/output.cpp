// An imported world as a world file, as JSON and as a summary.

#include <fmt/format.h>
#include <zlib.h>

#include <nlohmann/json.hpp>
#include <set>

#include "sim/base/text.h"
#include "sim/base/unit_text.h"
#include "sim/base/yaml_writer.h"
#include "sim/import/import.h"
#include "sim/world/world_writer.h"

namespace levelsim {
namespace {

std::string section_of_assumption(const std::string& key) {
  if (key == "unload") return "streaming";
  constexpr auto scene_keys = spelt("space", "bounds", "size", "objects", "neighbours");
  return std::ranges::count(scene_keys, key) > 0 ? "scenes" : key;
}

WorldComments comments_on(const ImportedWorld& imported) {
  const World& world = imported.world;
  WorldComments comments{
      .heading = {
          fmt::format("Imported from {} ({}). Coordinates are in {}.", imported.entry, imported.tool,
                      imported.units),
          "The project does not state what is marked as assumed. Importing again replaces this file, so put "
          "your",
          "game's own values in a world that extends it: `levelsim import --settings FILE` starts one."}};
  for (const std::string& warning : imported.warnings) comments.heading.push_back("warning: " + warning);
  for (const Assumption& assumption : imported.assumptions) {
    comments.above_section[section_of_assumption(assumption.key)].push_back(
        fmt::format("assumed {}: {}", assumption.key, assumption.text));
  }
  for (const SceneId scene : world.scenes.ids()) {
    const SceneNotes& notes = imported.scene_notes[scene];
    if (notes.bounds_assumed)
      comments.after_value[{"scenes", world.scenes[scene].name, "bounds"}] = "assumed";
    if (notes.size_assumed) comments.after_value[{"scenes", world.scenes[scene].name, "size"}] = "assumed";
  }
  for (const AssetId asset : world.assets.ids()) {
    if (const std::ptrdiff_t files = std::ssize(imported.asset_files[asset]); files > 1)
      comments.after_value[{"assets", world.assets[asset].name}] = counted(files, "file");
  }
  for (const std::size_t portal : imported.assumed_portals)
    comments.after_value[{"portals", world.portals[portal].name}] = "assumed";
  for (const VolumeId volume : imported.assumed_volumes)
    comments.after_value[{"volumes", world.volumes[volume].name, "scenes"}] = "assumed";
  for (const LevelId level : imported.assumed_next)
    comments.after_value[{"levels", world.levels[level].name, "next"}] = "assumed, in part or whole";
  return comments;
}

// The last line of an imported world, by which an edit above it shows.
std::string checksum_line(std::string_view above) {
  return fmt::format("# checksum {:08x}\n",
                     crc32_z(0, reinterpret_cast<const Bytef*>(above.data()), above.size()));
}

nlohmann::json corner_json(const Box& box, Point corner) {
  nlohmann::json list = nlohmann::json::array();
  for (int axis = 0; axis < (box.is_flat() ? 2 : 3); ++axis) {
    const double value = corner[axis];
    list.push_back(value == std::floor(value) ? nlohmann::json(static_cast<std::int64_t>(value))
                                              : nlohmann::json(value));
  }
  return list;
}

nlohmann::json box_json(const Box& box) {
  return {{"min", corner_json(box, box.min)}, {"max", corner_json(box, box.max)}};
}

template <class Key, class Thing>
nlohmann::json names_json(const std::vector<Key>& ids, const Table<Key, Thing>& things) {
  nlohmann::json names = nlohmann::json::array();
  for (const Key id : ids) names.push_back(things[id].name);
  return names;
}

nlohmann::json scene_json(const Scene& scene, const SceneNotes& notes, const World& world) {
  nlohmann::json json{{"name", scene.name},
                      {"source", notes.source},
                      {"space", world.spaces[scene.space].name},
                      {"objects", scene.counts.objects},
                      {"scripts", scene.counts.scripts},
                      {"colliders", scene.counts.colliders},
                      {"bodies", scene.counts.bodies},
                      {"bounds", nullptr},
                      {"neighbours", names_json(scene.neighbours, world.scenes)},
                      {"persistent", scene.persistent},
                      {"tiles", notes.tiles},
                      {"size_bytes", scene.size.count},
                      {"assets", names_json(scene.assets, world.assets)},
                      {"assumed", nlohmann::json::array()}};
  if (notes.bounds_assumed) json["assumed"].push_back("bounds");
  if (notes.size_assumed) json["assumed"].push_back("size");
  if (notes.place_assumed) json["assumed"].push_back("place");
  if (scene.bounds) json["bounds"] = box_json(*scene.bounds);
  return json;
}

nlohmann::json levels_json(const World& world) {
  nlohmann::json levels = nlohmann::json::array();
  for (const Level& level : world.levels) {
    levels.push_back({{"name", level.name},
                      {"scene", world.scenes[level.scene].name},
                      {"sublevels", names_json(level.sublevels, world.scenes)},
                      {"next", names_json(level.next, world.levels)}});
  }
  return levels;
}

nlohmann::json volumes_json(const World& world) {
  nlohmann::json volumes = nlohmann::json::array();
  for (const Volume& volume : world.volumes) {
    volumes.push_back(box_json(bounds_of(volume.shape)));
    volumes.back()["name"] = volume.name;
    volumes.back()["scenes"] = names_json(volume.scenes, world.scenes);
  }
  return volumes;
}

nlohmann::json map_json(const ImportedMap& map) {
  nlohmann::json volumes = nlohmann::json::array();
  for (const Box& volume : map.volumes) volumes.push_back(box_json(volume));
  return {{"source", map.source}, {"actors", map.actors}, {"sublevels", map.sublevels}, {"volumes", volumes}};
}

// ", 3 levels, 2 volumes": whatever the world has of the ways from one scene to another.
std::string connections_in_short(const ImportedWorld& imported) {
  const World& world = imported.world;
  std::int64_t neighbours = 0;
  for (const Scene& scene : world.scenes) neighbours += std::ssize(scene.neighbours);
  std::string text;
  const auto add = [&](std::int64_t count, const char* noun, std::string_view after = "") {
    if (count != 0) text += fmt::format(", {}{}", counted(count, noun), after);
  };
  add(std::ssize(world.levels), "level");
  add(std::ssize(imported.exits), "exit");
  add(std::ssize(world.volumes), "volume");
  add(std::ssize(world.switchers), "switcher");
  add(neighbours / 2, "pair", " of neighbours");
  add(std::ranges::count_if(world.scenes, &Scene::persistent), "persistent scene");
  return text;
}

std::string size_in_short(Bytes size) {
  if (size < 1_MB) return fmt::format("{} kB", (size.count + 999) / 1000);
  return fmt::format("{:.1f} MB", static_cast<double>(size.count) / 1e6);
}

}  // namespace

std::string imported_yaml(const ImportedWorld& imported) {
  const std::string text = world_yaml(imported, comments_on(imported)) + '\n';
  return text + checksum_line(text);
}

bool is_untouched_import(std::string_view text) {
  const std::size_t at = text.rfind("# checksum ");
  return at != text.npos && text.substr(at) == checksum_line(text.substr(0, at));
}

std::string settings_yaml(const ImportedWorld& imported, const std::string& imported_path) {
  return fmt::format(
      "# Your own values, laid over the imported world. Importing again leaves this file alone.\n"
      "format: 1\nextends: {}\n\n"
      "# platform: switch\n# players: {{speed: {}}}\n# streaming: {{activation: all_at_once}}\n"
      "# scenes:\n#   {}: {{memory: 40MB}}\n",
      to_yaml(imported_path), imported.players.speed,
      to_yaml(imported.world.scenes[imported.world.start].name));
}

std::string import_json(const ImportedWorld& imported) {
  const World& world = imported.world;
  nlohmann::json json{
      {"format", 1}, {"start", world.scenes[world.start].name}, {"warnings", imported.warnings}};
  nlohmann::json& scenes = json["scenes"] = nlohmann::json::array();
  for (const SceneId id : world.scenes.ids())
    scenes.push_back(scene_json(world.scenes[id], imported.scene_notes[id], world));
  nlohmann::json& assets = json["assets"] = nlohmann::json::array();
  for (const AssetId id : world.assets.ids()) {
    const Asset& asset = world.assets[id];
    assets.push_back(
        {{"name", asset.name}, {"size_bytes", asset.size.count}, {"files", imported.asset_files[id]}});
  }
  nlohmann::json& doors = json["doors"] = nlohmann::json::array();
  for (const Portal& portal : world.portals) {
    doors.push_back({{"from", world.scenes[portal.ends[0].scene].name},
                     {"to", world.scenes[portal.ends[1].scene].name},
                     {"assumed", imported.assumed_portals.contains(doors.size())}});
  }
  json["levels"] = levels_json(world);
  json["volumes"] = volumes_json(world);
  for (const ImportedMap& map : imported.maps) json["maps"].push_back(map_json(map));
  json["left_out"] = imported.left_out;
  nlohmann::json& assumptions = json["assumptions"] = nlohmann::json::object();
  for (const Assumption& assumption : imported.assumptions) assumptions[assumption.key] = assumption.text;
  // A file's name need not be UTF-8.
  return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

std::string import_summary(const ImportedWorld& imported) {
  std::set<SpaceId> spaces;
  std::int64_t objects = 0;
  for (const Scene& scene : imported.world.scenes) {
    spaces.insert(scene.space);
    objects += scene.counts.objects;
  }
  std::string text =
      fmt::format("{} ({}): {} in {}, {}{}; start in {}\n", imported.entry, imported.tool,
                  counted(std::ssize(imported.world.scenes), "scene"), counted(std::ssize(spaces), "space"),
                  counted(objects, "object"), connections_in_short(imported),
                  imported.world.scenes[imported.world.start].name);
  Bytes own, shared;
  for (const Scene& scene : imported.world.scenes) own += scene.size;
  for (const Asset& asset : imported.world.assets) shared += asset.size;
  text += fmt::format("  {} in scenes and {} in {}\n", size_in_short(own), size_in_short(shared),
                      counted(std::ssize(imported.world.assets), "shared asset"));
  for (const Assumption& assumption : imported.assumptions)
    text += fmt::format("  assumed {}: {}\n", assumption.key, assumption.text);
  constexpr std::size_t most_shown = 100;
  const std::size_t shown = std::min(imported.warnings.size(), most_shown);
  for (std::size_t i = 0; i < shown; ++i) text += fmt::format("warning: {}\n", imported.warnings[i]);
  if (shown < imported.warnings.size())
    text += fmt::format("and {} more, in the world file\n", imported.warnings.size() - shown);
  return text;
}

}  // namespace levelsim
