#include "sim/import/godot/geometry.h"

#include "sim/base/input_error.h"
#include "sim/import/shared/text_values.h"

namespace levelsim::godot {
namespace {

std::vector<Point> points_in(std::string_view value) {
  const bool flat = value.find("Vector2Array") != value.npos;
  if (!flat && value.find("Vector3Array") == value.npos) return {};
  const std::vector<double> numbers = numbers_in(value);
  const std::size_t step = flat ? 2 : 3;
  std::vector<Point> points;
  for (std::size_t i = 0; i + step <= numbers.size(); i += step)
    points.push_back({numbers[i], numbers[i + 1], flat ? 0 : numbers[i + 2]});
  return points;
}

void cover_points(std::string_view value, Extent& extent) {
  for (const Point point : points_in(value)) extent.cover(point);
}

// A height map is centred on its node, with one unit between two of its points.
Box height_map_box(const Section& section) {
  const auto half = [&](std::string_view key) { return (number_or(section.property(key), 2) - 1) / 2; };
  std::vector<double> heights = numbers_in(section.property("map_data"));
  if (heights.empty()) heights.push_back(0);
  const auto [lowest, highest] = std::ranges::minmax(heights);
  return {{-half("map_width"), lowest, -half("map_depth")}, {half("map_width"), highest, half("map_depth")}};
}

// Of a ball, a capsule or a cylinder, whose shapes have other defaults in 2D and in Godot 3.
std::optional<Point> half_size_by_radius(const Section& section, std::string_view type) {
  const bool is_long = type.starts_with("Capsule") || type.starts_with("Cylinder");
  const bool is_shape = (is_long || type.starts_with("Sphere") || type.starts_with("Circle")) &&
                        type.find("Shape") != type.npos;
  const double usual = !is_shape ? 0 : type.ends_with("2D") ? 10 : type.ends_with("3D") ? 0.5 : 1;
  const double radius =
      std::max({number_or(section.property("radius"), usual), number_or(section.property("top_radius"), 0),
                number_or(section.property("bottom_radius"), 0)});
  if (radius <= 0) return std::nullopt;
  const double height = number_or(section.property("height"), !is_long ? 0 : type.ends_with("2D") ? 30 : 2);
  return Point{radius, std::max(radius, height / 2), radius};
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
  return half_size_by_radius(section, type);
}

Measures measure(const Section& section, std::string_view type) {
  Measures measures{.is_round = type.starts_with("SphereShape") || type == "CircleShape2D",
                    .tiles = TileSetLayout::of(section)};
  if (type.starts_with("HeightMapShape")) measures.shape.cover(height_map_box(section));
  if (type == "SegmentShape2D") {
    measures.shape.cover(vector_in(section.property("a")).value_or(Point{}));
    measures.shape.cover(vector_in(section.property("b")).value_or(Point{0, 10}));
  }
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
  if (!node.property("top_level").empty()) geometry.is_top_level = node.property("top_level") == "true";
  const std::vector<double> m = numbers_in(node.property("transform"));
  if (m.size() == 12) {
    geometry.kind = NodeKind::solid;
    geometry.transform = {{{{m[0], m[3], m[6]}, {m[1], m[4], m[7]}, {m[2], m[5], m[8]}}},
                          {m[9], m[10], m[11]}};
    return;
  }
  if (geometry.kind == NodeKind::plain) return;
  const std::string_view position = node.property("position");
  if (position.starts_with("Vector2(") && geometry.kind != NodeKind::control) geometry.kind = NodeKind::flat;
  if (position.starts_with("Vector3(")) geometry.kind = NodeKind::solid;
  Point& origin = geometry.transform.origin;
  origin = vector_in(position).value_or(origin);
  if (geometry.kind == NodeKind::solid) return;
  if (geometry.kind == NodeKind::control) {
    origin.x = number_or(node.property("offset_left"), number_or(node.property("margin_left"), origin.x));
    origin.y = number_or(node.property("offset_top"), number_or(node.property("margin_top"), origin.y));
  }
  geometry.scale = vector_in(node.property("scale")).value_or(geometry.scale);
  geometry.radians = number_or(node.property("rotation"), geometry.radians);
  geometry.skew = number_or(node.property("skew"), geometry.skew);
  const double x_angle = geometry.radians, y_angle = geometry.radians + geometry.skew;
  geometry.transform.axes[0] = Point{std::cos(x_angle), std::sin(x_angle)} * geometry.scale.x;
  geometry.transform.axes[1] = Point{-std::sin(y_angle), std::cos(y_angle)} * geometry.scale.y;
}

// In 3D the outline is drawn out to a depth, half of it to each side.
void read_polygon(const Section& node, std::string_view type, NodeGeometry& geometry) {
  const std::vector<Point> points = points_in(node.property("polygon"));
  if (points.empty()) return;
  const bool is_prism = is_collision_shape(type) && geometry.kind == NodeKind::solid;
  const Point half_depth{0, 0, is_prism ? number_or(node.property("depth"), 1) / 2 : 0};
  geometry.shape = {};
  for (const Point point : points) geometry.shape.cover(Box{point - half_depth, point + half_depth});
  if (is_collision_shape(type) && !is_prism) geometry.outline = points;
}

}  // namespace

void GeometryReader::read(const Section& node, std::string_view type, NodeGeometry& geometry) {
  if (geometry.kind == NodeKind::unknown) geometry.kind = kind_of_type(type);
  read_pose(node, geometry);
  geometry.cells.read(node);
  if (geometry.cells.is_grid_map()) geometry.kind = NodeKind::solid;
  for (const auto& [key, value] : node.properties) {
    if (key == "tile_set") geometry.cells.use(measures_of(value).tiles);
    if (key != "shape" && key != "mesh") continue;
    geometry.shape = measures_of(value).shape;
    geometry.is_round = measures_of(value).is_round;
  }
  read_polygon(node, type, geometry);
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
