// An imported world as a world file, as JSON and as a summary.

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "sim/input/import/import.h"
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

std::string scene_yaml(const ImportedScene& scene) {
  std::string text = fmt::format("  {}:\n", yaml_name(scene.name));
  if (!scene.space.empty()) text += fmt::format("    space: {}\n", yaml_name(scene.space));
  if (const std::optional<Box>& box = scene.bounds) {
    text +=
        fmt::format("    bounds: {{min: [{}], max: [{}]}}\n", fmt::join(coordinates(*box, box->min), ", "),
                    fmt::join(coordinates(*box, box->max), ", "));
  }
  text += fmt::format("    size: {}kB  # assumed\n    objects: {}\n", (scene.size.count + 999) / 1000,
                      scene.counts.objects);
  if (scene.counts.scripts != 0) text += fmt::format("    scripts: {}\n", scene.counts.scripts);
  if (scene.counts.colliders != 0) text += fmt::format("    colliders: {}\n", scene.counts.colliders);
  if (scene.counts.bodies != 0) text += fmt::format("    bodies: {}\n", scene.counts.bodies);
  std::vector<std::string> neighbours = scene.neighbours;
  for (std::string& name : neighbours) name = yaml_name(name);
  if (!neighbours.empty()) text += fmt::format("    neighbours: [{}]\n", fmt::join(neighbours, ", "));
  return text;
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
                      {"neighbours", scene.neighbours}};
  if (const std::optional<Box>& box = scene.bounds) {
    json["bounds"] = {{"min", corner_json(*box, box->min)}, {"max", corner_json(*box, box->max)}};
  }
  return json;
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace

std::string world_yaml(const ImportedWorld& world) {
  std::string text = yaml_comment(
      fmt::format("Imported from {} ({}). Coordinates are in {}.", world.entry, world.tool, world.units));
  text += "# The project does not state what is marked as assumed: put in your game's own values.\n";
  for (const std::string& warning : world.warnings) text += yaml_comment("warning: " + warning);
  text += "format: 1\n";
  const auto section = [&](std::initializer_list<std::string_view> keys, const std::string& body) {
    text += '\n';
    for (const Assumption& assumption : world.assumptions) {
      if (std::ranges::count(keys, assumption.key) == 0) continue;
      text += yaml_comment(fmt::format("assumed {}: {}", assumption.key, assumption.text));
    }
    text += body;
  };
  section({"start"}, fmt::format("start: {}\n", yaml_name(world.start)));
  section({"platform"}, "platform: sata_ssd\n");
  // With 10 s before an unload, walking back and forth through a door cannot look like thrashing.
  section({"streaming"},
          "streaming:\n  activation: {budget: 4ms}\n  neighbours: {load: 2, activate: 2}\n  unload: {after: "
          "10s}\n");
  section({"players"}, fmt::format("players: {{speed: {}}}\n", world.speed));
  section({"bounds", "size", "objects"}, "scenes:\n");
  for (const ImportedScene& scene : world.scenes) text += scene_yaml(scene);
  return text;
}

std::string import_json(const ImportedWorld& world) {
  nlohmann::json json{{"format", 1}, {"start", world.start}, {"warnings", world.warnings}};
  nlohmann::json& scenes = json["scenes"] = nlohmann::json::array();
  for (const ImportedScene& scene : world.scenes) scenes.push_back(scene_json(scene));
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
  for (const Assumption& assumption : world.assumptions)
    text += fmt::format("  assumed {}: {}\n", assumption.key, assumption.text);
  for (const std::string& warning : world.warnings) text += fmt::format("warning: {}\n", warning);
  return text;
}

}  // namespace levelsim
