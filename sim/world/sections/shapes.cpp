#include "sim/world/sections/readers.h"

#include <fmt/core.h>

namespace levelsim {
namespace {

constexpr std::size_t max_polygon_points = 10'000;

double as_coordinate(const Node& node) { return as_number(node, -max_coordinate, max_coordinate); }

bool is_flat_point(const Node& node) { return node.children.size() == 2; }

Box read_corners(const Fields& fields) {
  const Node &low = fields.require("min"), &high = fields.require("max");
  const Box box{as_point(low), as_point(high)};
  const Node& blamed = low.origin->layer > high.origin->layer ? low : high;
  if (low.children.size() != high.children.size()) {
    blamed.fail("min and max must have the same number of coordinates");
  }
  for (int axis = 0; axis < (is_flat_point(low) ? 2 : 3); ++axis) {
    if (box.min[axis] < box.max[axis]) continue;
    blamed.fail(fmt::format("the box is {}: along {}, max ({}) must be above min ({})",
                            box.min[axis] == box.max[axis] ? "empty" : "inverted", "xyz"[axis], box.max[axis],
                            box.min[axis]));
  }
  return is_flat_point(low) ? Box::flat(box.min.x, box.min.y, box.max.x, box.max.y) : box;
}

Shape read_turned_box(const Node& node) {
  const Fields fields(node, {"min", "max", "rotation"});
  const Box box = read_corners(fields);
  const Node* rotation = fields.find("rotation");
  if (rotation == nullptr) return box;
  if (!rotation->is_scalar() && rotation->children.size() != 3) {
    rotation->fail("expected degrees about z, or a list of the degrees about x, y and z");
  }
  const Point degrees = rotation->is_scalar() ? Point{0, 0, as_coordinate(*rotation)} : as_point(*rotation);
  if (box.is_flat() && (degrees.x != 0 || degrees.y != 0)) rotation->fail("a 2D box turns only about z");
  if (degrees == Point{}) return box;
  return make_rotated_box(box, degrees);
}

Shape read_sphere(const Node& node) {
  const Fields fields(node, {"centre", "center", "radius"});
  const Node& centre = fields.require_one_of({"centre", "center"});
  const double radius = as_number(fields.require("radius"), 0, max_coordinate);
  if (radius == 0) fields.require("radius").fail("this must be above 0");
  return is_flat_point(centre) ? make_circle(as_point(centre), radius)
                               : make_sphere(as_point(centre), radius);
}

std::vector<Point> as_points(const Node& list, std::size_t most) {
  if (!list.is_list() || list.children.size() < 3 || list.children.size() > most) {
    list.fail(fmt::format("expected a list of 3 to {} points", most));
  }
  std::vector<Point> points;
  for (const Node& item : list.children) {
    points.push_back(as_point(item));
    if (is_flat_point(item) != is_flat_point(list.children.front())) {
      item.fail("all points must have the same number of coordinates");
    }
  }
  return points;
}

Shape read_convex(const Node& node) {
  const Node& list = Fields(node, {"points"}).require("points");
  const std::vector<Point> points = as_points(list, max_hull_points);
  const bool flat = is_flat_point(list.children.front());
  std::optional<Convex> hull = make_convex(points, flat);
  if (!hull) list.fail(flat ? "the points lie on one line" : "the points lie in one plane");
  return std::move(*hull);
}

Shape read_polygon(const Node& node) {
  const Fields fields(node, {"points", "bottom", "top"});
  const Node& list = fields.require("points");
  Polygon polygon{as_points(list, max_polygon_points)};
  if (!is_flat_point(list.children.front()))
    list.fail("a polygon's points are [x, y]; `bottom` and `top` give its z");
  const Point first = polygon.corners.front();
  Point previous;
  bool has_area = false;
  for (const Point corner : polygon.corners) {
    const Point spoke = corner - first;
    has_area = has_area || spoke.x * previous.y != spoke.y * previous.x;
    if (spoke != Point{}) previous = spoke;
  }
  if (!has_area) list.fail("the points lie on one line");
  fields.read("bottom", polygon.bottom, as_coordinate);
  fields.read("top", polygon.top, as_coordinate);
  if (polygon.top <= polygon.bottom) fields.require("top").fail("this must be above `bottom`");
  return polygon;
}

}  // namespace

Point as_point(const Node& node) {
  const std::vector<Node>& items = node.children;
  if (!node.is_list() || items.size() < 2 || items.size() > 3)
    node.fail("expected a point, as [x, y] or [x, y, z]");
  return {as_coordinate(items[0]), as_coordinate(items[1]), items.size() == 3 ? as_coordinate(items[2]) : 0};
}

Box as_box(const Node& node) { return read_corners(Fields(node, {"min", "max"})); }

Shape read_shape(const Fields& fields) {
  const Node& node = fields.require_one_of({"box", "sphere", "convex", "polygon"});
  if (node.key == "box") return read_turned_box(node);
  if (node.key == "sphere") return read_sphere(node);
  return node.key == "convex" ? read_convex(node) : read_polygon(node);
}

}  // namespace levelsim
