// An imported world as a world file, as JSON and as a summary.

#include <fmt/format.h>
#include <zlib.h>

#include <nlohmann/json.hpp>
#include <set>

#include "sim/base/text.h"
#include "sim/input/import/import.h"
#include "sim/input/import/unique_names.h"
#include "sim/input/units.h"

namespace levelsim {
namespace {

// A file's name need not be UTF-8.
std::string dumped(const nlohmann::json& json, int indent = -1) {
  return json.dump(indent, ' ', false, nlohmann::json::error_handler_t::replace);
}

// Quoted unless every YAML reader takes it for plain text. JSON's quoting is YAML's too.
std::string yaml_name(const std::string& name) {
  constexpr auto reserved =
      std::to_array<std::string_view>({"null", "true", "false", "yes", "no", "on", "off", "y", "n"});
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; };
  const bool plain =
      is_letter(name[0]) &&
      std::ranges::all_of(name, [&](char c) { return is_letter(c) || (c >= '0' && c <= '9'); }) &&
      std::ranges::none_of(reserved, [&](std::string_view word) { return equal_ignoring_case(name, word); });
  return plain ? name : dumped(name);
}

// Escaped, so that nothing from the project can break out of the line.
std::string yaml_comment(const std::string& text) {
  const std::string quoted = dumped(text);
  return "# " + quoted.substr(1, quoted.size() - 2) + "\n";
}

std::vector<double> coordinates(const Box& box, Point corner) {
  if (box.is_flat()) return {corner.x, corner.y};
  return {corner.x, corner.y, corner.z};
}

std::string point_yaml(const Box& box, Point point) {
  return fmt::format("[{}]", fmt::join(coordinates(box, point), ", "));
}

std::string names_yaml(std::vector<std::string> names) {
  for (std::string& name : names) name = yaml_name(name);
  return fmt::format("[{}]", fmt::join(names, ", "));
}

const char* mark_if(bool assumed) { return assumed ? "  # assumed" : ""; }

std::string scene_yaml(const ImportedScene& scene) {
  std::string text = fmt::format("  {}:\n", yaml_name(scene.name));
  if (!scene.space.empty()) text += fmt::format("    space: {}\n", yaml_name(scene.space));
  if (const std::optional<Box>& box = scene.bounds) {
    text += fmt::format("    bounds: {{min: {}, max: {}}}{}\n", point_yaml(*box, box->min),
                        point_yaml(*box, box->max), mark_if(scene.bounds_assumed));
  }
  text += scene.size_assumed ? fmt::format("    size: {}kB  # assumed\n", (scene.size.count + 999) / 1000)
                             : fmt::format("    size: {}B\n", scene.size.count);
  if (scene.memory) text += fmt::format("    memory: {}B\n", scene.memory->count);
  text += fmt::format("    objects: {}\n", scene.counts.objects);
  if (scene.counts.scripts != 0) text += fmt::format("    scripts: {}\n", scene.counts.scripts);
  if (scene.counts.colliders != 0) text += fmt::format("    colliders: {}\n", scene.counts.colliders);
  if (scene.counts.bodies != 0) text += fmt::format("    bodies: {}\n", scene.counts.bodies);
  if (scene.persistent) text += "    persistent: true\n";
  if (!scene.neighbours.empty()) text += fmt::format("    neighbours: {}\n", names_yaml(scene.neighbours));
  if (!scene.assets.empty()) text += fmt::format("    assets: {}\n", names_yaml(scene.assets));
  return text;
}

std::string assets_yaml(const ImportedWorld& world) {
  std::string text = world.assets.empty() ? "" : "assets:\n";
  for (const ImportedAsset& asset : world.assets) {
    text += fmt::format("  {}: {{size: {}B{}}}{}\n", yaml_name(asset.name), asset.size.count,
                        asset.memory ? fmt::format(", memory: {}B", asset.memory->count) : "",
                        asset.files.size() > 1 ? fmt::format("  # {} files", asset.files.size()) : "");
  }
  return text;
}

std::string portals_yaml(const ImportedWorld& world) {
  std::vector<std::string> names;
  for (const ImportedDoor& door : world.doors) {
    names.push_back(world.scenes[door.ends[0].scene].name + " to " + world.scenes[door.ends[1].scene].name);
  }
  names = unique_names(std::move(names));
  const auto end_yaml = [&](const ImportedDoor::End& end) {
    const ImportedScene& scene = world.scenes[end.scene];
    return fmt::format("{{scene: {}, at: {}}}", yaml_name(scene.name), point_yaml(*scene.bounds, end.at));
  };
  std::string text = names.empty() ? "" : "portals:\n";
  for (std::size_t i = 0; i < names.size(); ++i) {
    const ImportedDoor& door = world.doors[i];
    text += fmt::format("  {}:{}\n    from: {}\n    to: {}\n", yaml_name(names[i]), mark_if(door.assumed),
                        end_yaml(door.ends[0]), end_yaml(door.ends[1]));
  }
  return text;
}

// The last line of an imported world, by which an edit above it shows.
std::string checksum_line(std::string_view above) {
  return fmt::format("# checksum {:08x}\n",
                     crc32_z(0, reinterpret_cast<const Bytef*>(above.data()), above.size()));
}

nlohmann::json corner_json(const Box& box, Point corner) {
  nlohmann::json list = nlohmann::json::array();
  for (const double value : coordinates(box, corner)) {
    list.push_back(value == std::floor(value) ? nlohmann::json(static_cast<std::int64_t>(value))
                                              : nlohmann::json(value));
  }
  return list;
}

nlohmann::json scene_json(const ImportedScene& scene) {
  nlohmann::json json{{"name", scene.name},
                      {"source", scene.source},
                      {"space", scene.space.empty() ? "open" : scene.space},
                      {"objects", scene.counts.objects},
                      {"scripts", scene.counts.scripts},
                      {"colliders", scene.counts.colliders},
                      {"bodies", scene.counts.bodies},
                      {"bounds", nullptr},
                      {"neighbours", scene.neighbours},
                      {"tiles", scene.tiles},
                      {"size_bytes", scene.size.count},
                      {"assets", scene.assets},
                      {"assumed", nlohmann::json::array()}};
  if (scene.bounds_assumed) json["assumed"].push_back("bounds");
  if (scene.size_assumed) json["assumed"].push_back("size");
  if (const std::optional<Box>& box = scene.bounds) {
    json["bounds"] = {{"min", corner_json(*box, box->min)}, {"max", corner_json(*box, box->max)}};
  }
  return json;
}

std::string size_in_short(Bytes size) {
  if (size < 1_MB) return fmt::format("{} kB", (size.count + 999) / 1000);
  return fmt::format("{:.1f} MB", static_cast<double>(size.count) / 1e6);
}

}  // namespace

std::string world_yaml(const ImportedWorld& world) {
  std::string text = yaml_comment(
      fmt::format("Imported from {} ({}). Coordinates are in {}.", world.entry, world.tool, world.units));
  text +=
      "# The project does not state what is marked as assumed. Importing again replaces this file, so put "
      "your\n"
      "# game's own values in a world that extends it: `levelsim import --settings FILE` starts one.\n";
  for (const std::string& warning : world.warnings) text += yaml_comment("warning: " + warning);
  text += "format: 1\n";
  const auto section = [&](std::initializer_list<std::string_view> keys, const std::string& body) {
    std::string comments;
    for (const Assumption& assumption : world.assumptions) {
      if (std::ranges::count(keys, assumption.key) == 0) continue;
      comments += yaml_comment(fmt::format("assumed {}: {}", assumption.key, assumption.text));
    }
    if (!comments.empty() || !body.empty()) text += "\n" + comments + body;
  };
  section({"start"}, fmt::format("start: {}\n", yaml_name(world.start)));
  section({"engine"}, world.engine.empty() ? "" : fmt::format("engine: {}\n", world.engine));
  section({"platform"},
          world.has_memory_ceiling ? "platform: sata_ssd\n" : "platform: {preset: sata_ssd, memory: none}\n");
  // With 10 s before an unload, walking back and forth through a door cannot look like thrashing.
  section(
      {"streaming"},
      fmt::format("streaming:\n  activation: {{budget: {1}ms}}\n  neighbours: {{load: {0}, activate: {0}}}\n"
                  "  unload: {{after: 10s}}\n",
                  world.streaming_steps, world.activation_budget / 1ms));
  section({"players"}, fmt::format("players: {{speed: {}}}\n", world.speed));
  section({"scenes", "space", "bounds", "size", "objects", "neighbours"}, "scenes:\n");
  for (const ImportedScene& scene : world.scenes) text += scene_yaml(scene);
  section({"assets"}, assets_yaml(world));
  section({"portals"}, portals_yaml(world));
  text += '\n';
  return text + checksum_line(text);
}

bool is_untouched_import(std::string_view text) {
  const std::size_t at = text.rfind("# checksum ");
  return at != text.npos && text.substr(at) == checksum_line(text.substr(0, at));
}

std::string settings_yaml(const ImportedWorld& world, const std::string& imported_path) {
  return fmt::format(
      "# Your own values, laid over the imported world. Importing again leaves this file alone.\n"
      "format: 1\nextends: {}\n\n"
      "# platform: switch\n# players: {{speed: {}}}\n# streaming: {{activation: all_at_once}}\n"
      "# scenes:\n#   {}: {{memory: 40MB}}\n",
      dumped(imported_path), world.speed, yaml_name(world.start));
}

std::string import_json(const ImportedWorld& world) {
  nlohmann::json json{{"format", 1}, {"start", world.start}, {"warnings", world.warnings}};
  nlohmann::json& scenes = json["scenes"] = nlohmann::json::array();
  for (const ImportedScene& scene : world.scenes) scenes.push_back(scene_json(scene));
  nlohmann::json& assets = json["assets"] = nlohmann::json::array();
  for (const ImportedAsset& asset : world.assets) {
    assets.push_back({{"name", asset.name}, {"size_bytes", asset.size.count}, {"files", asset.files}});
  }
  nlohmann::json& doors = json["doors"] = nlohmann::json::array();
  for (const ImportedDoor& door : world.doors) {
    doors.push_back({{"from", world.scenes[door.ends[0].scene].name},
                     {"to", world.scenes[door.ends[1].scene].name},
                     {"assumed", door.assumed}});
  }
  json["left_out"] = world.left_out;
  nlohmann::json& assumptions = json["assumptions"] = nlohmann::json::object();
  for (const Assumption& assumption : world.assumptions) assumptions[assumption.key] = assumption.text;
  return dumped(json, 2) + "\n";
}

std::string import_summary(const ImportedWorld& world) {
  std::set<std::string_view> spaces;
  std::int64_t objects = 0, neighbours = 0;
  for (const ImportedScene& scene : world.scenes) {
    spaces.insert(scene.space);
    objects += scene.counts.objects;
    neighbours += std::ssize(scene.neighbours);
  }
  std::string text =
      fmt::format("{} ({}): {} in {}, {}, {} of neighbours; start in {}\n", world.entry, world.tool,
                  counted(std::ssize(world.scenes), "scene"), counted(std::ssize(spaces), "space"),
                  counted(objects, "object"), counted(neighbours / 2, "pair"), world.start);
  Bytes own, shared;
  for (const ImportedScene& scene : world.scenes) own += scene.size;
  for (const ImportedAsset& asset : world.assets) shared += asset.size;
  text += fmt::format("  {} in scenes and {} in {}\n", size_in_short(own), size_in_short(shared),
                      counted(std::ssize(world.assets), "shared asset"));
  for (const Assumption& assumption : world.assumptions)
    text += fmt::format("  assumed {}: {}\n", assumption.key, assumption.text);
  constexpr std::size_t most_shown = 100;
  const std::size_t shown = std::min(world.warnings.size(), most_shown);
  for (std::size_t i = 0; i < shown; ++i) text += fmt::format("warning: {}\n", world.warnings[i]);
  if (shown < world.warnings.size())
    text += fmt::format("and {} more, in the world file\n", world.warnings.size() - shown);
  return text;
}

}  // namespace levelsim
