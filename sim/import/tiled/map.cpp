#include "sim/import/tiled/map.h"

#include <fmt/core.h>

#include "sim/import/shared/extent.h"

namespace levelsim::tiled {

std::int64_t Map::cells_in(const Box& area, const Location& where) const {
  const double count = (area.max.x - area.min.x) * (area.max.y - area.min.y);
  if (count > static_cast<double>(max_cells - cells)) {
    throw InputError(where, fmt::format("the map has over {} cells", max_cells));
  }
  return static_cast<std::int64_t>(count);
}

void Map::add_cells(const CellCount& count, const Box& area, const Location& where) {
  if (const std::int64_t expected = cells_in(area, where); count.cells != expected) {
    throw InputError(where, fmt::format("a layer has {} than its {} cells",
                                        count.cells < expected ? "fewer" : "more", expected));
  }
  cells += count.cells;
  tiles += count.tiles;
  if (is_infinite && count.tiles > 0) painted = painted ? painted->joined(area) : area;
}

Box Map::bounds() const {
  const Box area = painted.value_or(Box::flat(0, 0, std::max(width, 1.0), std::max(height, 1.0)));
  const Point size = area.max - area.min;
  if (orientation == "isometric") {
    // The top corner of the first tile stands half the map's height from the left.
    return Box::flat(
        (area.min.x - area.max.y + height) * tile_width / 2, (area.min.x + area.min.y) * tile_height / 2,
        (area.max.x - area.min.y + height) * tile_width / 2, (area.max.x + area.max.y) * tile_height / 2);
  }
  if (orientation == "oblique") {
    const auto corner = [&](double x, double y) {
      const Point at = drawn_at({x * tile_width, y * tile_height});
      return Box::flat(at.x, at.y, at.x, at.y);
    };
    return corner(area.min.x, area.min.y)
        .joined(corner(area.max.x, area.min.y))
        .joined(corner(area.min.x, area.max.y))
        .joined(corner(area.max.x, area.max.y));
  }
  Point step{tile_width, tile_height}, overhang;
  if (orientation == "staggered" || orientation == "hexagonal") {
    // Along one axis the tiles interlock, and along the other every second line is shifted by half a tile.
    const int along = staggers_x ? 0 : 1, across = 1 - along;
    const double side = orientation == "hexagonal" ? std::min(hexagon_side, step[along]) : 0;
    overhang[along] = (step[along] - side) / 2;
    overhang[across] = size[along] > 1 ? step[across] / 2 : 0;
    step[along] -= overhang[along];
  }
  return Box::flat(area.min.x * step.x, area.min.y * step.y, area.max.x * step.x + overhang.x,
                   area.max.y * step.y + overhang.y);
}

Point Map::drawn_at(Point place) const {
  if (orientation == "oblique")
    return {place.x + place.y / tile_height * skew.x, place.y + place.x / tile_width * skew.y};
  if (orientation != "isometric") return place;
  // Along both of its axes, a tile is as long as it is high.
  const Point cell = place * (1 / tile_height);
  return {(cell.x - cell.y + height) * tile_width / 2, (cell.x + cell.y) * tile_height / 2};
}

Point centre_of_object(Point corner, Point size, bool is_tile) {
  return {corner.x + size.x / 2, corner.y + (is_tile ? -size.y : size.y) / 2};
}

Map parse_map(const std::string& text, const std::string& path) {
  const std::size_t first = text.find_first_not_of(" \t\n");
  Map map = first != text.npos && text[first] == '<' ? parse_xml_map(text, path) : parse_json_map(text, path);
  const Box bounds = map.bounds();
  if (std::max({-bounds.min.x, -bounds.min.y, bounds.max.x, bounds.max.y}) > max_imported_coordinate) {
    throw InputError({path}, fmt::format("the map reaches beyond {} pixels", max_imported_coordinate));
  }
  return map;
}

}  // namespace levelsim::tiled
