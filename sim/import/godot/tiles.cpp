#include "sim/import/godot/tiles.h"

#include "sim/import/shared/text_values.h"

namespace levelsim::godot {
namespace {

// Cell coordinates have 16 bits each, two to a number.
double half_of(double packed, unsigned shift) {
  const auto bits = static_cast<std::uint64_t>(static_cast<std::int64_t>(std::clamp(packed, -5e9, 5e9)));
  return static_cast<std::int16_t>(bits >> shift & 0xFFFFU);
}

std::vector<Point> packed_cells(std::string_view value, std::size_t step, bool solid) {
  const std::vector<double> numbers = numbers_in(value);
  std::vector<Point> cells;
  for (std::size_t i = 0; i + step <= numbers.size(); i += step)
    cells.push_back(
        {half_of(numbers[i], 0), half_of(numbers[i], 16), solid ? half_of(numbers[i + 1], 0) : 0});
  return cells;
}

// A TileMapLayer has a version of 2 bytes and then 12 a cell, as a list or as base64.
std::vector<Point> layer_cells(std::string_view value) {
  std::vector<double> bytes;
  if (const std::size_t quote = value.find('"'); quote != value.npos) {
    for (const char byte : from_base64(value.substr(quote + 1, value.rfind('"') - quote - 1)).value_or("")) {
      bytes.push_back(static_cast<unsigned char>(byte));
    }
  } else {
    bytes = numbers_in(value);
  }
  std::vector<Point> cells;
  for (std::size_t i = 2; i + 12 <= bytes.size(); i += 12)
    cells.push_back(
        {half_of(bytes[i] + 256 * bytes[i + 1], 0), half_of(bytes[i + 2] + 256 * bytes[i + 3], 0)});
  return cells;
}

int choice_in(std::string_view value, int fallback, int last) {
  return static_cast<int>(std::clamp<double>(number_or(value, fallback), 0, last));
}

bool is_odd(double number) { return std::fmod(number, 2) != 0; }

// Where a cell lies when rows are offset, in tile widths and in rows.
Point place_among_rows(Point cell, TileSetLayout::Order order) {
  using Order = TileSetLayout::Order;
  const double column = cell.x, row = cell.y;
  if (order == Order::stairs_right) return {column + row / 2, row};
  if (order == Order::stairs_down) return {column / 2, column + 2 * row};
  if (order == Order::diamond_right) return {(column + row) / 2, row - column};
  if (order == Order::diamond_down) return {(column - row) / 2, column + row};
  return {column + (is_odd(row) == (order == Order::stacked) ? 0.5 : 0), row};
}

// With offset columns the picture is mirrored in its diagonal, which turns right into down.
TileSetLayout::Order mirrored(TileSetLayout::Order order) {
  using Order = TileSetLayout::Order;
  constexpr std::array mirrors{Order::stacked,      Order::stacked_offset, Order::stairs_down,
                               Order::stairs_right, Order::diamond_down,   Order::diamond_right};
  return mirrors[static_cast<std::size_t>(order)];
}

}  // namespace

TileSetLayout TileSetLayout::of(const Section& tile_set) {
  return {.size = vector_in(tile_set.property("tile_size")).value_or(TileSetLayout().size),
          .shape = static_cast<Shape>(choice_in(tile_set.property("tile_shape"), 0, 3)),
          .order = static_cast<Order>(choice_in(tile_set.property("tile_layout"), 0, 5)),
          .offsets_columns = tile_set.property("tile_offset_axis") == "1"};
}

Box TileSetLayout::box_of(Point cell) const {
  Point place = cell;
  if (shape != Shape::square) {
    place =
        offsets_columns ? place_among_rows({cell.y, cell.x}, mirrored(order)) : place_among_rows(cell, order);
    // The lines of pointed tiles reach into one another.
    place.y *= shape == Shape::isometric ? 0.5 : shape == Shape::hexagon ? 0.75 : 1;
    if (offsets_columns) std::swap(place.x, place.y);
  }
  return Box{{}, {size.x, size.y}}.moved({place.x * size.x, place.y * size.y});
}

void TileCells::read(const Section& node) {
  const auto set_layer = [&](std::string_view key, std::vector<Point> cells, Kind kind) {
    kind_ = kind;
    layers_.erase(std::string(key));
    if (!cells.empty()) layers_.emplace(key, std::make_shared<const std::vector<Point>>(std::move(cells)));
  };
  for (const auto& [key, value] : node.properties) {
    if (key == "tile_data" || key.ends_with("/tile_data")) {
      // Only Godot 3 has no layers.
      set_layer(key, packed_cells(value, node.property("format") == "0" ? 2 : 3, false),
                key == "tile_data" ? Kind::godot3 : Kind::godot4);
    } else if (key == "tile_map_data") {
      set_layer(key, layer_cells(value), Kind::godot4);
    } else if (key == "data" && value.find("\"cells\"") != value.npos) {
      set_layer(key, packed_cells(value.substr(value.find("\"cells\"")), 3, true), Kind::grid_map);
    } else if (key == "cell_center_x" || key == "cell_center_y" || key == "cell_center_z") {
      is_centred_[static_cast<std::size_t>(key.back() - 'x')] = value == "true";
    }
  }
  if (const std::optional<Point> size = vector_in(node.property("cell_size"))) cell_size_ = size;
  mode_ = choice_in(node.property("mode"), mode_, 2);
  half_offset_ = choice_in(node.property("cell_half_offset"), half_offset_, 4);
  if (const std::vector<double> axes = numbers_in(node.property("cell_custom_transform")); axes.size() == 6)
    custom_axes_ = {{{axes[0], axes[1]}, {axes[2], axes[3]}}};
}

void TileCells::cover_godot3_cell(Point cell, Extent& extent) const {
  const Point size = cell_size_.value_or(Point{64, 64});
  std::array<Point, 2> axes{{{size.x, 0}, {0, size.y}}};
  if (mode_ == 1) axes = {{{size.x / 2, size.y / 2}, {-size.x / 2, size.y / 2}}};
  if (mode_ == 2) axes = custom_axes_.value_or(axes);
  // The five choices are +x, +y, none, -x and -y.
  const int axis = half_offset_ % 3;
  if (axis != 2 && is_odd(cell[1 - axis])) cell[axis] += half_offset_ < 2 ? 0.5 : -0.5;
  for (const Point corner : {Point{0, 0}, Point{1, 0}, Point{0, 1}, Point{1, 1}})
    extent.cover(axes[0] * (cell.x + corner.x) + axes[1] * (cell.y + corner.y));
}

void TileCells::cover_grid_map_cell(Point cell, Extent& extent) const {
  Box box{{}, cell_size_.value_or(Point{2, 2, 2})};
  Point offset;
  for (const int axis : {0, 1, 2}) {
    // A mesh that is not centred in height stands on the cell's floor.
    const bool is_shifted = axis != 1 && !is_centred_[static_cast<std::size_t>(axis)];
    offset[axis] = (cell[axis] - (is_shifted ? 0.5 : 0)) * box.max[axis];
  }
  extent.cover(box.moved(offset));
}

Extent TileCells::extent() const {
  Extent extent;
  for (const auto& [key, cells] : layers_) {
    for (const Point cell : *cells) {
      if (kind_ == Kind::godot4) extent.cover(tile_set_.box_of(cell));
      if (kind_ == Kind::godot3) cover_godot3_cell(cell, extent);
      if (kind_ == Kind::grid_map) cover_grid_map_cell(cell, extent);
    }
  }
  return extent;
}

}  // namespace levelsim::godot
