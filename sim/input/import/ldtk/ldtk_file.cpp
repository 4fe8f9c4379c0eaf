// Reads the JSON of every version of LDtk.

#include <fmt/core.h>

#include <algorithm>

#include "sim/input/import/ldtk/ldtk.h"
#include "sim/input/import/shared/extent.h"
#include "sim/input/import/shared/json_file.h"
#include "sim/input/import/shared/names.h"
#include "sim/input/import/shared/project_folder.h"
#include "sim/input/text_file.h"

namespace levelsim {
namespace {

using Json = nlohmann::json;

constexpr double max_pixels = max_imported_coordinate;

// A field of the type EntityRef holds one reference or a list of them.
void add_entity_links(const Json& holder, const JsonMembers& members, LdtkLevel& level) {
  for (const Json& field : members.list(holder, "fieldInstances")) {
    const Json* value = JsonMembers::find(field, "__value");
    if (value == nullptr) continue;
    const auto add = [&](const Json& reference) {
      if (std::string id = members.text(reference, "levelIid"); !id.empty())
        level.linked_ids.push_back(std::move(id));
    };
    add(*value);
    if (value->is_array()) std::ranges::for_each(*value, add);
  }
}

void add_image(const std::string& path, LdtkLevel& level) {
  if (!path.empty()) level.images.push_back(path_beside("", path));
}

LdtkLevel with_content(LdtkLevel level, const Json& json, const JsonMembers& members) {
  if (JsonMembers::find(json, "layerInstances") == nullptr) members.fail("layerInstances", "is missing");
  add_entity_links(json, members, level);
  for (const Json& layer : members.list(json, "layerInstances")) {
    if (!layer.is_object()) members.fail("layerInstances", "holds something other than layers");
    for (const Json& entity : members.list(layer, "entityInstances")) {
      ++level.entities;
      add_entity_links(entity, members, level);
      level.has_player = level.has_player || names_a_player(members.text(entity, "__identifier"));
    }
    const std::int64_t tiles =
        std::ssize(members.list(layer, "gridTiles")) + std::ssize(members.list(layer, "autoLayerTiles"));
    level.tiles += tiles;
    if (tiles > 0) add_image(members.text(layer, "__tilesetRelPath"), level);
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
  explicit LdtkReader(const std::string& path) : path_(path), folder_(folder_of(path)), members_(path) {}

  LdtkProject read() {
    const Json root = parse_project_json(read_text_file(path_), path_);
    project_.file_name = file_name_of(path_);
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
    add_image(members_.text(json, "bgRelPath"), level);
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
      const std::string path = folder_.path_of(file);
      level = with_content(level, parse_project_json(folder_.text_of(file), path), JsonMembers(path));
      level.has_own_file = true;
    } catch (const InputError& error) {
      project_.warnings.push_back(
          fmt::format("{}; the level '{}' is imported empty", error.what(), level.name));
    }
  }

  std::string path_;
  ProjectFolder folder_;
  JsonMembers members_;
  LdtkProject project_;
};

}  // namespace

LdtkProject read_ldtk_project(const std::string& path) { return LdtkReader(path).read(); }

}  // namespace levelsim
