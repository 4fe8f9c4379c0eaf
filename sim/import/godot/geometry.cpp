#include "sim/import/godot/geometry.h"

#include "sim/base/input_error.h"
#include "sim/import/shared/text_values.h"

namespace levelsim::godot {
namespace {

std::optional<Point> vector_in(std::string_view value) {
  const std::vector<double> numbers = numbers_in(value);
  if (numbers.size() != 2 && numbers.size() != 3) return std::nullopt;
  return Point{numbers[0], numbers[1], numbers.size() == 3 ? numbers[2] : 0};
}

double number_or(std::string_view value, double fallback) {
  const std::vector<double> numbers = numbers_in(value);
  return numbers.size() == 1 ? numbers[0] : fallback;
}

void cover_points(std::string_view value, Extent& extent) {
  const bool flat = value.find("Vector2Array") != value.npos;
  if (!flat && value.find("Vector3Array") == value.npos) return;
  const std::vector<double> numbers = numbers_in(value);
  const std::size_t step = flat ? 2 : 3;
  for (std::size_t i = 0; i + step <= numbers.size(); i += step) {
    extent.cover(Point{numbers[i], numbers[i + 1], flat ? 0 : numbers[i + 2]});
  }
}

// Half the size of a box, ball or plane. What equals the default is not written.
std::optional<Point> half_size(const Section& section, std::string_view type) {
  if (const std::optional<Point> extents = vector_in(section.property("extents"))) return extents;
  const std::optional<Point> size = vector_in(section.property("size"));
  if (type == "PlaneMesh") return size ? Point{size->x / 2, 0, size->y / 2} : Point{1, 0, 1};
  if (size) return *size * 0.5;
  if (type == "RectangleShape2D") return Point{10, 10};
  if (type == "BoxShape3D" || type == "BoxMesh" || type == "CSGBox3D") return Point{0.5, 0.5, 0.5};
  if (type == "BoxShape" || type == "CubeMesh" || type == "CSGBox") {
    const auto half = [&](std::string_view key) { return number_or(section.property(key), 2) / 2; };
    return Point{half("width"), half("height"), half("depth")};
  }
  const double radius = number_or(section.property("radius"), 0);
  if (radius == 0) return std::nullopt;
  return Point{radius, std::max(radius, number_or(section.property("height"), 0) / 2), radius};
}

Measures measure(const Section& section, std::string_view type) {
  Measures measures{.cell = vector_in(section.property("tile_size"))};
  if (const std::optional<Point> half = half_size(section, type))
    measures.shape.cover(Box{*half * -1, *half});
  for (const auto& [key, value] : section.properties) {
    if (key == "points" || key == "data" || key == "segments") cover_points(value, measures.shape);
    for (std::size_t at = value.find("AABB("); at != value.npos; at = value.find("AABB(", at + 1)) {
      const std::string_view rest = value.substr(at, 200);
      const std::vector<double> box = numbers_in(rest.substr(0, rest.find(')')));
      if (box.size() == 6)
        measures.shape.cover(Box{{}, {box[3], box[4], box[5]}}.moved({box[0], box[1], box[2]}));
    }
  }
  if (!measures.shape.has_shapes()) measures.shape.cover(Point{});
  return measures;
}

void read_pose(const Section& node, NodeGeometry& geometry) {
  const std::vector<double> m = numbers_in(node.property("transform"));
  if (m.size() == 12) {
    geometry.world = NodeGeometry::World::solid;
    geometry.transform = {{{{m[0], m[3], m[6]}, {m[1], m[4], m[7]}, {m[2], m[5], m[8]}}},
                          {m[9], m[10], m[11]}};
    return;
  }
  const std::string_view position = node.property("position");
  if (position.starts_with("Vector2(")) geometry.world = NodeGeometry::World::flat;
  if (position.starts_with("Vector3(")) geometry.world = NodeGeometry::World::solid;
  geometry.transform.origin = vector_in(position).value_or(geometry.transform.origin);
  if (geometry.world == NodeGeometry::World::solid) return;
  geometry.scale = vector_in(node.property("scale")).value_or(geometry.scale);
  geometry.radians = number_or(node.property("rotation"), geometry.radians);
  geometry.transform = Affine::of(geometry.transform.origin,
                                  {0, 0, std::sin(geometry.radians / 2), std::cos(geometry.radians / 2)},
                                  {geometry.scale.x, geometry.scale.y, 1});
}

// Cell coordinates have 16 bits each, two to a number.
double half_of(double packed, unsigned shift) {
  const auto bits = static_cast<std::uint64_t>(static_cast<std::int64_t>(std::clamp(packed, -5e9, 5e9)));
  return static_cast<std::int16_t>(bits >> shift & 0xFFFFU);
}

void cover_packed_cells(std::string_view value, std::size_t step, bool solid, Extent& cells) {
  const std::vector<double> numbers = numbers_in(value);
  for (std::size_t i = 0; i + step <= numbers.size(); i += step) {
    const Point cell{half_of(numbers[i], 0), half_of(numbers[i], 16), solid ? half_of(numbers[i + 1], 0) : 0};
    cells.cover(Box{cell, cell + Point{1, 1, 1}});
  }
}

// A TileMapLayer has a version of 2 bytes and then 12 a cell, as a list or as base64.
void cover_layer_cells(std::string_view value, Extent& cells) {
  std::vector<double> bytes;
  if (const std::size_t quote = value.find('"'); quote != value.npos) {
    for (const char byte : from_base64(value.substr(quote + 1, value.rfind('"') - quote - 1)).value_or("")) {
      bytes.push_back(static_cast<unsigned char>(byte));
    }
  } else {
    bytes = numbers_in(value);
  }
  for (std::size_t i = 2; i + 12 <= bytes.size(); i += 12) {
    const Point cell{half_of(bytes[i] + 256 * bytes[i + 1], 0),
                     half_of(bytes[i + 2] + 256 * bytes[i + 3], 0)};
    cells.cover(Box{cell, cell + Point{1, 1, 1}});
  }
}

void read_cells(const Section& node, NodeGeometry& geometry) {
  for (const auto& [key, value] : node.properties) {
    if (key == "tile_data" || key.ends_with("/tile_data")) {
      cover_packed_cells(value, node.property("format") == "0" ? 2 : 3, false, geometry.cells);
      // Only Godot 3 has no layers, and its tiles are larger unless it says otherwise.
      if (key == "tile_data" && !geometry.cell) geometry.cell = Point{64, 64};
    } else if (key == "tile_map_data") {
      cover_layer_cells(value, geometry.cells);
    } else if (key == "data" && value.find("\"cells\"") != value.npos) {
      cover_packed_cells(value.substr(value.find("\"cells\"")), 3, true, geometry.cells);
      geometry.world = NodeGeometry::World::solid;
    }
  }
  if (const std::optional<Point> cell = vector_in(node.property("cell_size"))) geometry.cell = cell;
}

NodeGeometry::World world_of(std::string_view type) {
  if (type.ends_with("2D") || type.starts_with("TileMap") || type == "Sprite" || type == "YSort")
    return NodeGeometry::World::flat;
  const bool solid = type.ends_with("3D") || type.ends_with("Body") || type.starts_with("CSG") ||
                     type == "Spatial" || type == "GridMap" || type == "MeshInstance" ||
                     type == "CollisionShape";
  return solid ? NodeGeometry::World::solid : NodeGeometry::World::unknown;
}

}  // namespace

Extent NodeGeometry::extent() const {
  Extent whole = shape;
  const Point usual = world == World::solid ? Point{2, 2, 2} : Point{16, 16, 0};
  whole.add(cells, Affine::of({}, {0, 0, 0, 1}, cell.value_or(usual)));
  return whole;
}

void GeometryReader::read(const Section& node, std::string_view type, NodeGeometry& geometry) {
  if (geometry.world == NodeGeometry::World::unknown) geometry.world = world_of(type);
  read_pose(node, geometry);
  read_cells(node, geometry);
  for (const auto& [key, value] : node.properties) {
    if (key == "shape" || key == "mesh") geometry.shape = measures_of(value).shape;
    if (key == "tile_set" && measures_of(value).cell) geometry.cell = measures_of(value).cell;
    if (key == "polygon") cover_points(value, geometry.shape);
  }
  if (type.starts_with("CSG") && !type.starts_with("CSGCombiner"))
    geometry.shape.add(measure(node, type).shape, {});
  if (type.find("Sprite") != type.npos) geometry.shape.cover(Point{});
}

const Measures& GeometryReader::measures_of(std::string_view value) {
  if (const auto internal = scene_.internal.find(resource_id(value, "SubResource"));
      internal != scene_.internal.end()) {
    const auto [known, is_new] = sub_resources_.try_emplace(internal->first);
    const Section& section = scene_.sections[internal->second];
    if (is_new) known->second = measure(section, unquoted(section.attribute("type")));
    return known->second;
  }
  const std::string file = scene_.file_of(value);
  const auto [known, is_new] = files_.try_emplace(file);
  if (!is_new || file.empty()) return known->second;
  known->second.shape.cover(Point{});
  if (!has_ending(file, ".tres")) return known->second;
  try {
    const TextResource resource = index_.read(file);
    const std::vector<Section>& sections = resource.sections;
    if (sections.size() > 2)
      known->second = measure(sections.back(), unquoted(sections[1].attribute("type")));
  } catch (const InputError&) {
    // The mesh stays a point, as a mesh in any other format does.
    return known->second;
  }
  return known->second;
}

}  // namespace levelsim::godot
