// Reads the JSON of every version of LDtk.

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/json_reader.h"
#include "sim/import/ldtk/ldtk.h"
#include "sim/import/shared/extent.h"
#include "sim/import/shared/names.h"
#include "sim/import/shared/project_folder.h"

namespace levelsim {
namespace {

// An entity's position is that of its pivot.
std::optional<Box> box_of_entity(JsonValue entity) {
  const auto pair_in = [](JsonValue list) {
    Point point;
    int axis = 0;
    for (const JsonValue number : list.items()) {
      if (axis < 2 && number.is_number()) point[axis++] = number.number();
    }
    return point;
  };
  if (!entity["px"].is_list()) return std::nullopt;
  const auto side = [&](const char* key) {
    return entity[key].is_number() ? std::max(entity[key].number(), 1.0) : 1;
  };
  const Point pivot = pair_in(entity["__pivot"]), size{side("width"), side("height")};
  const Point corner = pair_in(entity["px"]) - Point{pivot.x * size.x, pivot.y * size.y};
  if (!(length(corner) + length(size) <= max_imported_coordinate)) return std::nullopt;
  return Box::flat(corner.x, corner.y, corner.x + size.x, corner.y + size.y);
}

// A field holds one value or a list of them. `holder` is an entity, or the level itself.
void add_field_links(JsonValue holder, LdtkLevel& level) {
  for (const JsonValue field : holder["fieldInstances"].items()) {
    const JsonValue value = field["__value"];
    const std::string type = field["__type"].literal();
    const bool may_be_a_name =
        type.find("String") != type.npos || may_name_a_scene(field["__identifier"].literal());
    const auto add = [&](JsonValue item) {
      LdtkLink link{.level_id = item["levelIid"].literal()};
      if (!item.is_object() && !item.is_list() && !item.is_number() && may_be_a_name)
        link.text = item.literal();
      if (link.level_id.empty() && link.text.empty()) return;
      link.holder = holder["__identifier"].literal();
      link.place = box_of_entity(holder);
      level.links.push_back(std::move(link));
    };
    add(value);
    if (value.is_list()) std::ranges::for_each(value.items(), add);
  }
}

void add_image(const std::string& path, LdtkLevel& level) {
  if (!path.empty()) level.images.push_back(path_beside("", path));
}

LdtkLevel with_content(LdtkLevel level, JsonValue json) {
  add_field_links(json, level);
  for (const JsonValue layer : json.require("layerInstances").items()) {
    if (!layer.is_object()) layer.fail("this holds something other than layers");
    for (const JsonValue entity : layer["entityInstances"].items()) {
      ++level.entities;
      add_field_links(entity, level);
      level.has_player = level.has_player || names_a_player(entity["__identifier"].literal());
    }
    const std::int64_t tiles =
        std::ssize(layer["gridTiles"].items()) + std::ssize(layer["autoLayerTiles"].items());
    level.tiles += tiles;
    if (tiles > 0) add_image(layer["__tilesetRelPath"].literal(), level);
    // Before 0.8 only the filled cells were listed, and some later versions wrote both forms.
    const JsonRange grid = layer["intGridCsv"].items();
    level.cells +=
        grid.empty() ? std::ssize(layer["intGrid"].items()) : std::ranges::count_if(grid, [](JsonValue cell) {
          return cell.is_number() && cell.number() != 0;
        });
  }
  return level;
}

class LdtkReader {
 public:
  explicit LdtkReader(const ProjectSource& source)
      : path_(source.path), folder_(folder_of(path_), source.encoding) {}

  LdtkProject read() {
    project_.file_name = file_name_of(path_);
    const JsonDocument document(folder_.text_of(project_.file_name), path_, {.allows_comments = true});
    const JsonValue root = document.root();
    project_.version = root["jsonVersion"].literal();
    if (project_.version.empty()) root.fail("'jsonVersion' is missing, so this is not an LDtk project");
    if (!project_.version.starts_with("0.") && !project_.version.starts_with("1.")) {
      project_.warnings.push_back(
          fmt::format("{}: version {} is unknown, and was read as 1.5", path_, project_.version));
    }
    read_grid(root);
    for (const JsonValue world : root["worlds"].items()) read_world(world);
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
  void read_grid(JsonValue root) {
    project_.grid = root["defaultGridSize"].number_or(project_.grid, 1, max_imported_coordinate);
    for (const JsonValue layer : root["defs"]["layers"].items()) {
      if (layer["__type"].literal() != "IntGrid") continue;
      project_.grid = layer["gridSize"].number_or(project_.grid, 1, max_imported_coordinate);
      return;
    }
  }

  // Files from before there were layouts have their levels in a row.
  static bool is_linear(JsonValue world) {
    const std::string layout = world["worldLayout"].literal();
    if (layout == "Free" || layout == "GridVania") return false;
    if (layout == "LinearVertical" || layout == "LinearHorizontal" || layout.empty()) return true;
    world["worldLayout"].fail(
        fmt::format("'{}' is not Free, GridVania, LinearHorizontal or LinearVertical", layout));
  }

  void read_world(JsonValue json) {
    LdtkWorld world{json["identifier"].literal(), is_linear(json)};
    int number = 0;
    for (const JsonValue level : json["levels"].items()) {
      std::string name = fmt::format("Level_{}", number++);
      try {
        if (level["identifier"]) name = level["identifier"].literal();
        world.levels.push_back(read_outline(level, name, world.is_linear));
        read_content(level, world.levels.back());
      } catch (const InputError& error) {
        project_.warnings.push_back(fmt::format("{}; the level '{}' is left out", error.what(), name));
      }
    }
    if (!world.levels.empty()) project_.worlds.push_back(std::move(world));
  }

  LdtkLevel read_outline(JsonValue json, const std::string& name, bool in_line) const {
    const bool has_iid = static_cast<bool>(json["iid"]);
    LdtkLevel level{
        .name = name, .source = project_.file_name, .id = json[has_iid ? "iid" : "uid"].literal()};
    level.width = json["pxWid"].number(1, max_imported_coordinate);
    level.height = json["pxHei"].number(1, max_imported_coordinate);
    add_image(json["bgRelPath"].literal(), level);
    if (in_line) return level;
    level.x = json["worldX"].number(-max_imported_coordinate, max_imported_coordinate);
    level.y = json["worldY"].number(-max_imported_coordinate, max_imported_coordinate);
    level.depth =
        static_cast<int>(json["worldDepth"].number_or(0, -max_imported_coordinate, max_imported_coordinate));
    for (const JsonValue neighbour : json["__neighbours"].items()) {
      const bool at_corner = neighbour["dir"].literal().size() == 2;
      if (!at_corner) level.neighbour_ids.push_back(neighbour[has_iid ? "levelIid" : "levelUid"].literal());
    }
    return level;
  }

  void read_content(JsonValue json, LdtkLevel& level) {
    try {
      std::string file = json["externalRelPath"].literal();
      if (file.empty() || json["layerInstances"]) {
        level = with_content(level, json);
        return;
      }
      std::ranges::replace(file, '\\', '/');
      level.source = file;
      const JsonDocument document(folder_.text_of(file), folder_.path_of(file), {.allows_comments = true});
      level = with_content(level, document.root());
      level.has_own_file = true;
    } catch (const InputError& error) {
      project_.warnings.push_back(
          fmt::format("{}; the level '{}' is imported empty", error.what(), level.name));
    }
  }

  std::string path_;
  ProjectFolder folder_;
  LdtkProject project_;
};

}  // namespace

LdtkProject read_ldtk_project(const ProjectSource& source) { return LdtkReader(source).read(); }

}  // namespace levelsim
