// Reads the JSON forms of maps, tilesets and templates.

#include "sim/input/import/shared/extent.h"
#include "sim/input/import/shared/json_file.h"
#include "sim/input/import/shared/names.h"
#include "sim/input/import/tiled/map.h"

namespace levelsim::tiled {
namespace {

using Json = nlohmann::json;

class JsonMapReader {
 public:
  explicit JsonMapReader(const std::string& path) : members_(path), where_{path} {}

  Map read(const Json& root) {
    if (JsonMembers::find(root, "layers") != nullptr) read_header(root);
    read_tileset(root);
    for (const Json& tileset : members_.list(root, "tilesets")) read_tileset(tileset);
    if (const Json* tileset = JsonMembers::find(root, "tileset")) read_tileset(*tileset);
    if (const Json* object = JsonMembers::find(root, "object")) read_object(*object);
    for (std::vector<const Json*> open{&root}; !open.empty();) {
      const Json& layer = *open.back();
      open.pop_back();
      read_layer(layer);
      for (const Json& inner : members_.list(layer, "layers")) open.push_back(&inner);
    }
    return std::move(map_);
  }

 private:
  void read_header(const Json& root) {
    map_.is_map = true;
    map_.is_infinite = members_.text(root, "infinite") == "true";
    map_.orientation = members_.text(root, "orientation");
    map_.width = members_.number(root, "width", 0);
    map_.height = members_.number(root, "height", 0);
    map_.tile_width = members_.number(root, "tilewidth", 1);
    map_.tile_height = members_.number(root, "tileheight", 1);
    map_.hexagon_side = members_.number(root, "hexsidelength", 0, 0);
    map_.staggers_x = members_.text(root, "staggeraxis") == "x";
  }

  void add_file(const Json& holder, const char* key) {
    if (std::string file = members_.text(holder, key); !file.empty()) map_.files.push_back(std::move(file));
  }

  // Before Tiled 1.2, tiles and properties were maps rather than lists.
  void read_tileset(const Json& tileset) {
    add_file(tileset, "source");
    add_file(tileset, "image");
    if (const Json* tiles = JsonMembers::find(tileset, "tiles")) {
      for (const Json& tile : *tiles) add_file(tile, "image");
    }
  }

  void read_properties(const Json& holder) {
    const Json* properties = JsonMembers::find(holder, "properties");
    if (properties == nullptr) return;
    for (const Json& property : *properties) {
      const Json* value = property.is_object() ? JsonMembers::find(property, "value") : &property;
      if (value != nullptr && value->is_string()) map_.values.push_back(value->get<std::string>());
    }
  }

  void read_object(const Json& object) {
    ++map_.objects;
    add_file(object, "template");
    read_properties(object);
    for (const char* key : {"name", "type", "class"}) {
      map_.has_player = map_.has_player || names_a_player(members_.text(object, key));
    }
  }

  void read_layer(const Json& layer) {
    add_file(layer, "image");
    read_properties(layer);
    for (const Json& object : members_.list(layer, "objects")) read_object(object);
    for (const Json& chunk : members_.list(layer, "chunks")) read_cells(layer, chunk);
    read_cells(layer, layer);
  }

  void read_cells(const Json& layer, const Json& holder) {
    const Json* data = JsonMembers::find(holder, "data");
    if (data == nullptr) return;
    const Point at{members_.number(holder, "x", -max_imported_coordinate, 0),
                   members_.number(holder, "y", -max_imported_coordinate, 0)};
    const Box area = Box::flat(0, 0, members_.number(holder, "width", 0, map_.width),
                               members_.number(holder, "height", 0, map_.height))
                         .moved(at);
    CellCount count;
    if (data->is_string()) {
      count = count_cells(data->get_ref<const std::string&>(), "base64", members_.text(layer, "compression"),
                          map_.cells_in(area, where_), where_);
    } else {
      for (const Json& cell : members_.list(holder, "data"))
        count.add(cell.is_number() && cell.get<double>() != 0);
    }
    map_.add_cells(count, area, where_);
  }

  JsonMembers members_;
  Location where_;
  Map map_;
};

}  // namespace

Map parse_json_map(const std::string& text, const std::string& path) {
  return JsonMapReader(path).read(parse_project_json(text, path));
}

}  // namespace levelsim::tiled
