#pragma once

#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "levelsim/geometry.h"

namespace levelsim {

// Every point within `radius` of a box: a sphere if the box is a point, a circle if it is a flat one.
struct Round {
  Box core;
  double radius = 0;
};

// The points with dot(normal, point) <= distance for every face.
struct Convex {
  struct Face {
    Point normal;
    double distance = 0;
  };
  std::vector<Face> faces;
  Box bounds;
};

// An outline in x and y, convex or not, extruded from `bottom` up to `top`.
struct Polygon {
  std::vector<Point> corners;
  double bottom = -infinity, top = infinity;
};

using Shape = std::variant<Box, Round, Convex, Polygon>;

Round make_sphere(Point centre, double radius);
Round make_circle(Point centre, double radius);
// `box` turned about its centre by so many degrees about x, then y, then z. A flat box turns only about z.
Convex make_rotated_box(const Box& box, Point degrees);
// The hull of at most `max_hull_points` points, or nothing if it would have no volume (no area, if flat).
std::optional<Convex> make_convex(std::span<const Point> points, bool flat);
inline constexpr std::size_t max_hull_points = 64;

bool contains(const Shape& shape, Point point);
Box bounds_of(const Shape& shape);

// Appends, in no order, every fraction of the way from `from` to `to` at which the line may enter or
// leave the shape. Some may change nothing, and some may lie outside 0 to 1.
void append_boundaries(const Shape& shape, Point from, Point to, std::vector<double>& fractions);

}  // namespace levelsim
