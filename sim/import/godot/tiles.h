#pragma once

#include <map>
#include <memory>

#include "sim/import/godot/sections.h"
#include "sim/import/shared/extent.h"

namespace levelsim::godot {

// How a Godot 4 tile set lays out its cells. The numbers are those of its properties.
struct TileSetLayout {
  enum class Shape : std::uint8_t { square, isometric, half_offset_square, hexagon };
  enum class Order : std::uint8_t {
    stacked,
    stacked_offset,
    stairs_right,
    stairs_down,
    diamond_right,
    diamond_down
  };

  Point size{16, 16};
  Shape shape = Shape::square;
  Order order = Order::stacked;
  bool offsets_columns = false;  // and not rows

  static TileSetLayout of(const Section& tile_set);
  Box box_of(Point cell) const;
};

// The painted cells of a TileMap, a TileMapLayer or a GridMap. A section sets only what it changes.
class TileCells {
 public:
  void read(const Section& node);
  void use(const TileSetLayout& tile_set) { tile_set_ = tile_set; }

  bool empty() const { return layers_.empty(); }
  bool is_grid_map() const { return kind_ == Kind::grid_map; }
  // In the node's own coordinates.
  Extent extent() const;

 private:
  enum class Kind : std::uint8_t { godot4, godot3, grid_map };

  void cover_godot3_cell(Point cell, Extent& extent) const;
  void cover_grid_map_cell(Point cell, Extent& extent) const;

  Kind kind_ = Kind::godot4;
  std::map<std::string, std::shared_ptr<const std::vector<Point>>, std::less<>> layers_;  // by property
  TileSetLayout tile_set_;
  std::optional<Point> cell_size_;
  // Godot 3 keeps the layout in the node: square, isometric or custom, and which way odd lines are shifted.
  int mode_ = 0, half_offset_ = 2;
  std::optional<std::array<Point, 2>> custom_axes_;
  std::array<bool, 3> is_centred_{true, true, true};  // a GridMap's meshes, within their cells
};

}  // namespace levelsim::godot
