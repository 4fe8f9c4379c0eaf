// Reads the JSON of every version of LDtk.

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "sim/input/import/ldtk.h"
#include "sim/input/text_file.h"

namespace levelsim {
namespace {

using Json = nlohmann::json;

constexpr double max_pixels = 1e8;

Json read_json(const std::string& path) {
  const std::string text = read_text_file(path);
  if (text.find_first_not_of(" \t\n") == std::string::npos) throw InputError({path}, "the file is empty");
  const auto invalid = [&](int line, std::string_view what) {
    // The library's own prefix repeats the line.
    const std::size_t start = what.find(what.find(": ") != std::string_view::npos ? ": " : "] ") + 2;
    return InputError({path, line}, fmt::format("this is not valid JSON: {:.160}", what.substr(start)));
  };
  try {
    return Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const Json::parse_error& error) {
    throw invalid(line_at(text, error.byte - 1), error.what());
  } catch (const Json::exception& error) {
    throw invalid(0, error.what());
  }
}

// Members of the objects of one file. An absent member and a null one are the same.
class JsonMembers {
 public:
  explicit JsonMembers(std::string path) : where_{std::move(path)} {}

  static const Json* find(const Json& object, const char* key) {
    const auto found = object.find(key);
    return found == object.end() || found->is_null() ? nullptr : &*found;
  }

  const Json::array_t& list(const Json& object, const char* key) const {
    static const Json::array_t none;
    const Json* value = find(object, key);
    if (value != nullptr && !value->is_array()) fail(key, "is not a list");
    return value != nullptr ? value->get_ref<const Json::array_t&>() : none;
  }

  // Ids are numbers in old files and text in new ones.
  std::string text(const Json& object, const char* key) const {
    const Json* value = find(object, key);
    if (value == nullptr) return "";
    if (value->is_structured()) fail(key, "is not text");
    return value->is_string() ? value->get<std::string>() : value->dump();
  }

  double number(const Json& object, const char* key, double low, std::optional<double> fallback = {}) const {
    const Json* value = find(object, key);
    if (value == nullptr && fallback) return *fallback;
    if (value == nullptr) fail(key, "is missing");
    if (!value->is_number() || value->get<double>() < low || value->get<double>() > max_pixels) {
      fail(key, fmt::format("is not a number from {} to {}", low, max_pixels));
    }
    return value->get<double>();
  }

  [[noreturn]] void fail(std::string_view key, std::string_view problem) const {
    throw InputError(where_, fmt::format("'{}' {}", key, problem));
  }

 private:
  Location where_;
};

bool names_a_player(std::string name) {
  for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return name.starts_with("player") || name.ends_with("player") || name == "hero";
}

LdtkLevel with_content(LdtkLevel level, const Json& json, const JsonMembers& members) {
  if (JsonMembers::find(json, "layerInstances") == nullptr) members.fail("layerInstances", "is missing");
  for (const Json& layer : members.list(json, "layerInstances")) {
    if (!layer.is_object()) members.fail("layerInstances", "holds something other than layers");
    for (const Json& entity : members.list(layer, "entityInstances")) {
      ++level.entities;
      level.has_player = level.has_player || names_a_player(members.text(entity, "__identifier"));
    }
    level.tiles +=
        std::ssize(members.list(layer, "gridTiles")) + std::ssize(members.list(layer, "autoLayerTiles"));
    // Before 0.8 only the filled cells were listed, and some later versions wrote both forms.
    const Json::array_t& grid = members.list(layer, "intGridCsv");
    level.cells += grid.empty() ? std::ssize(members.list(layer, "intGrid"))
                                : std::ranges::count_if(grid, [](const Json& cell) {
                                    return cell.is_number() && cell.get<double>() != 0;
                                  });
  }
  return level;
}

class LdtkReader {
 public:
  explicit LdtkReader(const std::string& path)
      : path_(path), folder_(path.substr(0, path.rfind('/') + 1)), members_(path) {}

  LdtkProject read() {
    const Json root = read_json(path_);
    project_.file_name = path_.substr(folder_.size());
    project_.version = members_.text(root, "jsonVersion");
    if (project_.version.empty()) members_.fail("jsonVersion", "is missing, so this is not an LDtk project");
    if (!project_.version.starts_with("0.") && !project_.version.starts_with("1.")) {
      project_.warnings.push_back(
          fmt::format("{}: version {} is unknown, and was read as 1.5", path_, project_.version));
    }
    read_grid(root);
    for (const Json& world : members_.list(root, "worlds")) read_world(world);
    if (project_.worlds.empty()) read_world(root);
    if (project_.worlds.empty()) {
      const std::string cause =
          project_.warnings.empty() ? "" : " that can be read; " + project_.warnings.back();
      throw InputError({path_}, "the project has no level" + cause);
    }
    return std::move(project_);
  }

 private:
  // The grid that a game moves on is usually that of its first IntGrid layer.
  void read_grid(const Json& root) {
    project_.grid = members_.number(root, "defaultGridSize", 1, project_.grid);
    const Json* definitions = JsonMembers::find(root, "defs");
    if (definitions == nullptr) return;
    for (const Json& layer : members_.list(*definitions, "layers")) {
      if (members_.text(layer, "__type") != "IntGrid") continue;
      project_.grid = members_.number(layer, "gridSize", 1, project_.grid);
      return;
    }
  }

  // Files from before there were layouts have their levels in a row.
  LdtkWorld::Layout read_layout(const Json& world) const {
    const std::string layout = members_.text(world, "worldLayout");
    if (layout == "Free" || layout == "GridVania") return LdtkWorld::Layout::placed;
    if (layout == "LinearVertical") return LdtkWorld::Layout::column;
    if (layout == "LinearHorizontal" || layout.empty()) return LdtkWorld::Layout::row;
    members_.fail("worldLayout",
                  fmt::format("is '{}', not Free, GridVania, LinearHorizontal or LinearVertical", layout));
  }

  void read_world(const Json& json) {
    LdtkWorld world{members_.text(json, "identifier"), read_layout(json)};
    int number = 0;
    for (const Json& level : members_.list(json, "levels")) {
      std::string name = fmt::format("Level_{}", number++);
      try {
        if (JsonMembers::find(level, "identifier") != nullptr) name = members_.text(level, "identifier");
        world.levels.push_back(read_outline(level, name, world.layout));
        read_content(level, world.levels.back());
      } catch (const InputError& error) {
        project_.warnings.push_back(fmt::format("{}; the level '{}' is left out", error.what(), name));
      }
    }
    if (!world.levels.empty()) project_.worlds.push_back(std::move(world));
  }

  LdtkLevel read_outline(const Json& json, const std::string& name, LdtkWorld::Layout layout) const {
    const bool has_iid = JsonMembers::find(json, "iid") != nullptr;
    LdtkLevel level{
        .name = name, .source = project_.file_name, .id = members_.text(json, has_iid ? "iid" : "uid")};
    level.width = members_.number(json, "pxWid", 1);
    level.height = members_.number(json, "pxHei", 1);
    if (layout != LdtkWorld::Layout::placed) return level;
    level.x = members_.number(json, "worldX", -max_pixels);
    level.y = members_.number(json, "worldY", -max_pixels);
    level.depth = static_cast<int>(members_.number(json, "worldDepth", -max_pixels, 0));
    for (const Json& neighbour : members_.list(json, "__neighbours")) {
      const bool at_corner = members_.text(neighbour, "dir").size() == 2;
      if (!at_corner)
        level.neighbour_ids.push_back(members_.text(neighbour, has_iid ? "levelIid" : "levelUid"));
    }
    return level;
  }

  void read_content(const Json& json, LdtkLevel& level) {
    try {
      std::string file = members_.text(json, "externalRelPath");
      if (file.empty() || JsonMembers::find(json, "layerInstances") != nullptr) {
        level = with_content(level, json, members_);
        return;
      }
      std::ranges::replace(file, '\\', '/');
      level.source = file;
      level = with_content(level, read_json(folder_ + file), JsonMembers(folder_ + file));
    } catch (const InputError& error) {
      project_.warnings.push_back(
          fmt::format("{}; the level '{}' is imported empty", error.what(), level.name));
    }
  }

  std::string path_, folder_;
  JsonMembers members_;
  LdtkProject project_;
};

}  // namespace

LdtkProject read_ldtk_project(const std::string& path) { return LdtkReader(path).read(); }

}  // namespace levelsim
