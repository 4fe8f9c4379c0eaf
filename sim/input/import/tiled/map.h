#pragma once

#include <optional>
#include <string>
#include <vector>

#include "levelsim/geometry.h"
#include "sim/input/import/tiled/tile_data.h"

namespace levelsim::tiled {

// What streaming needs of a map. Of a tileset or a template, only `files` and `has_player` are filled in.
struct Map {
  static constexpr std::int64_t max_cells = 200'000'000;  // over all layers

  bool is_map = false, is_infinite = false;
  std::string orientation;
  double width = 0, height = 0;  // in tiles
  double tile_width = 0, tile_height = 0;
  double hexagon_side = 0;
  bool staggers_x = false;
  std::optional<Box> painted;  // the chunks of an infinite map that hold a tile, in tiles
  std::int64_t objects = 0, cells = 0, tiles = 0;
  bool has_player = false;
  std::vector<std::string> files;   // tilesets, images and templates, as it names them
  std::vector<std::string> values;  // of custom properties that hold a file or a text

  // The cells that a layer or chunk over `area` has. Both throw InputError at `where`.
  std::int64_t cells_in(const Box& area, const Location& where) const;
  void add_cells(const CellCount& count, const Box& area, const Location& where);
  // In pixels, from the map's origin.
  Box bounds() const;
};

// XML or JSON, whatever the file is called. Throws InputError, which names `path`.
Map parse_map(const std::string& text, const std::string& path);
Map parse_xml_map(const std::string& text, const std::string& path);
Map parse_json_map(const std::string& text, const std::string& path);

}  // namespace levelsim::tiled
