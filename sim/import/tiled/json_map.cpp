// Reads the JSON forms of maps, tilesets and templates.

#include "sim/base/json_reader.h"
#include "sim/import/shared/extent.h"
#include "sim/import/shared/names.h"
#include "sim/import/tiled/map.h"

namespace levelsim::tiled {
namespace {

// Before Tiled 1.2, tiles and properties were objects rather than lists.
JsonRange items_or_members(JsonValue value) {
  return value.is_object() ? value.members() : value.is_list() ? value.items() : JsonRange();
}

class JsonMapReader {
 public:
  explicit JsonMapReader(const std::string& path) : where_{path} {}

  Map read(JsonValue root) {
    if (root["layers"]) read_header(root);
    read_tileset(root);
    for (const JsonValue tileset : root["tilesets"].items()) read_tileset(tileset);
    if (const JsonValue tileset = root["tileset"]) read_tileset(tileset);
    if (const JsonValue object = root["object"]) read_object(object);
    for (std::vector<JsonValue> open{root}; !open.empty();) {
      const JsonValue layer = open.back();
      open.pop_back();
      read_layer(layer);
      for (const JsonValue inner : layer["layers"].items()) open.push_back(inner);
    }
    return std::move(map_);
  }

 private:
  void read_header(JsonValue root) {
    map_.is_map = true;
    map_.is_infinite = root["infinite"].literal() == "true";
    map_.orientation = root["orientation"].literal();
    map_.width = root["width"].number(0, max_imported_coordinate);
    map_.height = root["height"].number(0, max_imported_coordinate);
    map_.tile_width = root["tilewidth"].number(1, max_imported_coordinate);
    map_.tile_height = root["tileheight"].number(1, max_imported_coordinate);
    map_.hexagon_side = root["hexsidelength"].number_or(0, 0, max_imported_coordinate);
    map_.staggers_x = root["staggeraxis"].literal() == "x";
    map_.skew = {coordinate(root["skewx"]), coordinate(root["skewy"])};
  }

  void add_file(JsonValue holder, const char* key) {
    if (std::string file = holder[key].literal(); !file.empty()) map_.files.push_back(std::move(file));
  }

  void read_tileset(JsonValue tileset) {
    add_file(tileset, "source");
    add_file(tileset, "image");
    for (const JsonValue tile : items_or_members(tileset["tiles"])) add_file(tile, "image");
  }

  static double coordinate(JsonValue value) {
    return value.number_or(0, -max_imported_coordinate, max_imported_coordinate);
  }

  // A class's value is an object of its members. A list's items each have a type and a value.
  static void add_texts(const std::string& property, JsonValue value, PropertyHolder& holder) {
    if (value.is_text()) holder.texts.push_back({property, std::string(value.text())});
    for (const JsonValue inner : items_or_members(value)) {
      if (value.is_object()) {
        add_texts(property + "." + std::string(inner.key()), inner, holder);
      } else {
        add_texts(property, inner.is_object() && inner["value"] ? inner["value"] : inner, holder);
      }
    }
  }

  void read_properties(JsonValue json, PropertyHolder holder) {
    for (const JsonValue property : items_or_members(json["properties"])) {
      if (property.is_object()) {
        add_texts(property["name"].literal(), property["value"], holder);
      } else {
        add_texts(std::string(property.key()), property, holder);
      }
    }
    if (!holder.texts.empty() || !holder.template_file.empty()) map_.holders.push_back(std::move(holder));
  }

  void read_object(JsonValue object) {
    ++map_.objects;
    add_file(object, "template");
    read_properties(object,
                    {.centre = centre_of_object({coordinate(object["x"]), coordinate(object["y"])},
                                                {coordinate(object["width"]), coordinate(object["height"])},
                                                object["gid"].is_number()),
                     .template_file = object["template"].literal()});
    for (const char* key : {"name", "type", "class"}) {
      map_.has_player = map_.has_player || names_a_player(object[key].literal());
    }
  }

  void read_layer(JsonValue layer) {
    add_file(layer, "image");
    read_properties(layer, {});
    for (const JsonValue object : layer["objects"].items()) read_object(object);
    for (const JsonValue chunk : layer["chunks"].items()) read_cells(layer, chunk);
    read_cells(layer, layer);
  }

  void read_cells(JsonValue layer, JsonValue holder) {
    const JsonValue data = holder["data"];
    if (!data) return;
    const Point at{holder["x"].number_or(0, -max_imported_coordinate, max_imported_coordinate),
                   holder["y"].number_or(0, -max_imported_coordinate, max_imported_coordinate)};
    const Box area = Box::flat(0, 0, holder["width"].number_or(map_.width, 0, max_imported_coordinate),
                               holder["height"].number_or(map_.height, 0, max_imported_coordinate))
                         .moved(at);
    CellCount count;
    if (data.is_text()) {
      count = count_cells(data.text(), "base64", layer["compression"].literal(), map_.cells_in(area, where_),
                          where_);
    } else {
      for (const JsonValue cell : data.items()) count.add(cell.is_number() && cell.number() != 0);
    }
    map_.add_cells(count, area, where_);
  }

  Location where_;
  Map map_;
};

}  // namespace

Map parse_json_map(const std::string& text, const std::string& path) {
  const JsonDocument document(text, path, {.allows_comments = true});
  return JsonMapReader(path).read(document.root());
}

}  // namespace levelsim::tiled
