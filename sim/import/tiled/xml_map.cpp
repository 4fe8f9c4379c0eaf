// Reads .tmx, .tsx and .tx files.

#include <fmt/core.h>

#include <pugixml.hpp>

#include "sim/base/text_file.h"
#include "sim/base/unit_text.h"
#include "sim/import/shared/extent.h"
#include "sim/import/shared/names.h"
#include "sim/import/tiled/map.h"

namespace levelsim::tiled {
namespace {

// The library's walk has no recursion, so groups may nest to any depth.
class XmlMapReader final : public pugi::xml_tree_walker {
 public:
  XmlMapReader(std::string_view text, const std::string& path) : text_(text), where_{path, 1} {}

  bool for_each(pugi::xml_node& node) override {
    const std::string_view name = node.name(), parent = node.parent().name();
    if (depth() == 0 && name == "map") read_header(node);
    if (name == "data" && parent == "layer") read_layer(node);
    if (name == "object") read_object(node);
    if (name == "tileset" || name == "image") add_file(node.attribute("source"));
    if (name == "map" || name == "layer" || name == "objectgroup" || name == "group" || name == "imagelayer")
      read_properties(node, {});
    return true;
  }

  Map map;

 private:
  // Nodes come in order, so lines are counted only once.
  const Location& where(const pugi::xml_node& node) {
    const std::size_t offset =
        std::clamp(static_cast<std::size_t>(node.offset_debug()), counted_, text_.size());
    where_.line += line_at(text_.substr(counted_), offset - counted_) - 1;
    counted_ = offset;
    return where_;
  }

  double number(const pugi::xml_node& node, const char* key, double low,
                std::optional<double> fallback = {}) {
    const pugi::xml_attribute value = node.attribute(key);
    if (value.empty() && fallback) return *fallback;
    if (value.empty()) throw InputError(where(node), fmt::format("'{}' is missing", key));
    return parse_number(value.value(), low, max_imported_coordinate, where(node), key);
  }

  void add_file(const pugi::xml_attribute& path) {
    if (*path.value() != 0) map.files.emplace_back(path.value());
  }

  void read_header(const pugi::xml_node& node) {
    map.is_map = true;
    map.is_infinite = node.attribute("infinite").as_bool();
    map.orientation = node.attribute("orientation").value();
    map.width = number(node, "width", 0);
    map.height = number(node, "height", 0);
    map.tile_width = number(node, "tilewidth", 1);
    map.tile_height = number(node, "tileheight", 1);
    map.hexagon_side = number(node, "hexsidelength", 0, 0);
    map.staggers_x = std::string_view(node.attribute("staggeraxis").value()) == "x";
    map.skew = {coordinate(node, "skewx"), coordinate(node, "skewy")};
  }

  double coordinate(const pugi::xml_node& node, const char* key) {
    return number(node, key, -max_imported_coordinate, 0);
  }

  // A class has its members in <properties>, and a list has <item>s. A text of several lines is the content.
  static void add_texts(const pugi::xml_node& parent, const std::string& path, int depth,
                        PropertyHolder& holder) {
    constexpr int deepest = 32;
    const auto add = [&](const pugi::xml_node& node, const std::string& property) {
      const std::string_view type = node.attribute("type").as_string("string");
      if (type == "file" || type == "string")
        holder.texts.push_back({property, node.attribute("value").as_string(node.child_value())});
      if (depth < deepest) add_texts(node, property, depth + 1, holder);
    };
    for (const pugi::xml_node& member : parent.child("properties").children("property"))
      add(member, (path.empty() ? "" : path + ".") + member.attribute("name").value());
    for (const pugi::xml_node& item : parent.children("item")) add(item, path);
  }

  void read_properties(const pugi::xml_node& node, PropertyHolder holder) {
    add_texts(node, "", 0, holder);
    if (!holder.texts.empty() || !holder.template_file.empty()) map.holders.push_back(std::move(holder));
  }

  void read_object(const pugi::xml_node& node) {
    // A tile's collision shapes are written as objects too.
    if (std::string_view(node.parent().parent().name()) == "tile") return;
    ++map.objects;
    add_file(node.attribute("template"));
    const Point corner{coordinate(node, "x"), coordinate(node, "y")},
        size{coordinate(node, "width"), coordinate(node, "height")};
    read_properties(node, {.centre = centre_of_object(corner, size, !node.attribute("gid").empty()),
                           .template_file = node.attribute("template").value()});
    for (const char* key : {"name", "type", "class"}) {
      map.has_player = map.has_player || names_a_player(node.attribute(key).value());
    }
  }

  void read_layer(const pugi::xml_node& data) {
    if (!map.is_infinite && data.child("chunk").empty()) {
      const pugi::xml_node layer = data.parent();
      const double width = number(layer, "width", 0, map.width);
      read_cells(data, data, Box::flat(0, 0, width, number(layer, "height", 0, map.height)));
    }
    for (const pugi::xml_node& chunk : data.children("chunk")) {
      const Point at{number(chunk, "x", -max_imported_coordinate),
                     number(chunk, "y", -max_imported_coordinate)};
      const Point size{number(chunk, "width", 0), number(chunk, "height", 0)};
      read_cells(data, chunk, Box::flat(0, 0, size.x, size.y).moved(at));
    }
  }

  void read_cells(const pugi::xml_node& data, const pugi::xml_node& holder, const Box& area) {
    const Location& at = where(holder);
    CellCount count;
    if (const std::string_view encoding = data.attribute("encoding").value(); !encoding.empty()) {
      count = count_cells(holder.child_value(), encoding, data.attribute("compression").value(),
                          map.cells_in(area, at), at);
    }
    for (const pugi::xml_node& tile : holder.children("tile"))
      count.add(tile.attribute("gid").as_ullong() != 0);
    map.add_cells(count, area, at);
  }

  std::string_view text_;
  Location where_;
  std::size_t counted_ = 0;
};

}  // namespace

Map parse_xml_map(const std::string& text, const std::string& path) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed) {
    throw InputError({path, line_at(text, static_cast<std::size_t>(parsed.offset))},
                     fmt::format("this is not valid XML: {}", parsed.description()));
  }
  XmlMapReader reader(text, path);
  document.traverse(reader);
  return std::move(reader.map);
}

}  // namespace levelsim::tiled
