#pragma once

#include <optional>
#include <string>
#include <vector>

#include <cstdint>
#include <span>
#include <string_view>
#include "levelsim/geometry.h"
#include "sim/base/input_error.h"

namespace levelsim::tiled {

struct CellCount {
  std::int64_t cells = 0, tiles = 0;  // tiles are the cells that are not empty

  void add(bool is_filled) {
    ++cells;
    tiles += is_filled ? 1 : 0;
  }
};

// The text of a layer or a chunk. `encoding` is csv or base64, and `compression` is empty, zlib, gzip or
// zstd. Unpacking stops soon after `most_cells`. Throws InputError at `where`.
CellCount count_cells(std::string_view data, std::string_view encoding, std::string_view compression,
                      std::int64_t most_cells, const Location& where);

// An object, or a map or layer, with the texts and paths in its custom properties.
struct PropertyHolder {
  struct Text {
    std::string property;  // with the members that lead to it, as "exit.map"
    std::string value;
  };

  std::vector<Text> texts;
  std::optional<Point> centre;  // of an object, in the coordinates that the file has
  std::string template_file;    // as the map names it
};

// What streaming needs of a map. Of a tileset or a template, only `files`, `holders` and `has_player` count.
struct Map {
  static constexpr std::int64_t max_cells = 200'000'000;  // over all layers

  bool is_map = false, is_infinite = false;
  std::string orientation;
  double width = 0, height = 0;  // in tiles
  double tile_width = 0, tile_height = 0;
  double hexagon_side = 0;
  bool staggers_x = false;
  Point skew;  // of an oblique map: the pixels by which each row moves along x, and each column along y
  std::optional<Box> painted;  // the chunks of an infinite map that hold a tile, in tiles
  std::int64_t objects = 0, cells = 0, tiles = 0;
  bool has_player = false;
  std::vector<std::string> files;  // tilesets, images and templates, as it names them
  std::vector<PropertyHolder> holders;

  // The cells that a layer or chunk over `area` has. Both throw InputError at `where`.
  std::int64_t cells_in(const Box& area, const Location& where) const;
  void add_cells(const CellCount& count, const Box& area, const Location& where);
  // In pixels, from the map's origin.
  Box bounds() const;
  // Where the editor draws an object's coordinates.
  Point drawn_at(Point place) const;
};

// XML or JSON, whatever the file is called. Throws InputError, which names `path`.
Map parse_map(const std::string& text, const std::string& path);
Map parse_xml_map(const std::string& text, const std::string& path);
Map parse_json_map(const std::string& text, const std::string& path);

// Of an object with this corner and size. The corner of a tile object is at its bottom.
Point centre_of_object(Point corner, Point size, bool is_tile);

struct Placement {
  std::string file;  // relative to the world file
  Point origin;
  Point size;  // as the world file has it: absent, zero or stale as often as not
};

// The maps that a .world file lists, and those of the files `beside` it that match its patterns. Each is
// given once. Throws InputError, which names `path`.
std::vector<Placement> parse_placements(const std::string& text, const std::string& path,
                                        std::span<const std::string> beside);

}  // namespace levelsim::tiled
