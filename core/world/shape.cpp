#include "levelsim/shape.h"

#include <array>
#include <numbers>

namespace levelsim {
namespace {

constexpr Point cross(Point a, Point b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

struct Rotation {
  double cosine, sine;
};

// A series of our own, because libm's sin and cos differ between systems. Right angles are exact.
Rotation rotation_of(double degrees) {
  const double quarters = std::floor(degrees / 90);
  const double angle = (degrees - quarters * 90) * (std::numbers::pi / 180);
  Rotation rotation{0, 0};
  double term = 1;
  for (int power = 0; power < 26; power += 2) {
    rotation.cosine += term;
    term *= angle / (power + 1);
    rotation.sine += term;
    term *= -angle / (power + 2);
  }
  const int quadrant = static_cast<int>(quarters - 4 * std::floor(quarters / 4));
  for (int i = 0; i < quadrant; ++i) rotation = {-rotation.sine, rotation.cosine};
  return rotation;
}

Point rotated(Point vector, Point degrees) {
  for (int axis = 0; axis < 3; ++axis) {
    const Rotation rotation = rotation_of(degrees[axis]);
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    const Point before = vector;
    vector[u] = before[u] * rotation.cosine - before[v] * rotation.sine;
    vector[v] = before[u] * rotation.sine + before[v] * rotation.cosine;
  }
  return vector;
}

Box box_around(std::span<const Point> points) {
  Box box{points.front(), points.front()};
  for (const Point point : points) box = box.joined({point, point});
  return box;
}

// Adds the plane through `on` if all the points lie to one side of it, and not all in it.
void add_if_face(Convex& hull, std::span<const Point> points, Point on, Point normal, double tolerance) {
  const double size = length(normal);
  if (size <= tolerance * tolerance) return;
  normal = normal * (1 / size);
  double low = 0, high = 0;
  for (const Point point : points) {
    low = std::min(low, dot(normal, point - on));
    high = std::max(high, dot(normal, point - on));
  }
  if ((low < -tolerance) == (high > tolerance)) return;
  if (high > tolerance) normal = normal * -1;
  const auto same = [&](const Convex::Face& face) { return length(face.normal - normal) < 1e-9; };
  if (std::ranges::none_of(hull.faces, same)) hull.faces.push_back({normal, dot(normal, on)});
}

bool holds(const Box& box, Point point) { return box.contains(point); }

bool holds(const Round& round, Point point) {
  const Point gap = point - round.core.nearest_to(point);
  return dot(gap, gap) <= round.radius * round.radius;
}

bool holds(const Convex& convex, Point point) {
  return std::ranges::all_of(
      convex.faces, [&](const Convex::Face& face) { return dot(face.normal, point) <= face.distance; });
}

bool holds(const Polygon& polygon, Point point) {
  if (point.z < polygon.bottom || point.z >= polygon.top) return false;
  bool inside = false;
  Point a = polygon.corners.back();
  for (const Point b : polygon.corners) {
    if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y)) {
      inside = !inside;
    }
    a = b;
  }
  return inside;
}

Box extent(const Box& box) { return box; }
Box extent(const Round& round) { return round.core.grown(round.radius); }
Box extent(const Convex& convex) { return convex.bounds; }
Box extent(const Polygon& polygon) {
  Box box = box_around(polygon.corners);
  box.min.z = polygon.bottom;
  box.max.z = polygon.top;
  return box;
}

void add_plane(double position, double speed, double plane, std::vector<double>& fractions) {
  if (speed != 0 && std::isfinite(plane)) fractions.push_back((plane - position) / speed);
}

void add_boundaries(const Box& box, Point from, Point way, std::vector<double>& fractions) {
  for (int axis = 0; axis < 3; ++axis) {
    add_plane(from[axis], way[axis], box.min[axis], fractions);
    add_plane(from[axis], way[axis], box.max[axis], fractions);
  }
}

// Between two planes of the core, the squared distance to it is one quadratic in the fraction.
void add_boundaries(const Round& round, Point from, Point way, std::vector<double>& fractions) {
  const std::size_t first = fractions.size();
  fractions.insert(fractions.end(), {0.0, 1.0});
  add_boundaries(round.core, from, way, fractions);
  std::sort(fractions.begin() + static_cast<std::ptrdiff_t>(first), fractions.end());
  for (std::size_t i = first + 1, end = fractions.size(); i < end; ++i) {
    const Point middle = from + way * ((fractions[i - 1] + fractions[i]) / 2);
    const Point nearest = round.core.nearest_to(middle);
    Point gap, speed;
    for (int axis = 0; axis < 3; ++axis) {
      if (nearest[axis] == middle[axis]) continue;
      gap[axis] = from[axis] - nearest[axis];
      speed[axis] = way[axis];
    }
    const double a = dot(speed, speed), b = dot(gap, speed);
    const double discriminant = b * b - a * (dot(gap, gap) - round.radius * round.radius);
    if (a == 0 || discriminant < 0) continue;
    fractions.insert(fractions.end(),
                     {(-b - std::sqrt(discriminant)) / a, (-b + std::sqrt(discriminant)) / a});
  }
}

void add_boundaries(const Convex& convex, Point from, Point way, std::vector<double>& fractions) {
  for (const Convex::Face& face : convex.faces) {
    add_plane(dot(face.normal, from), dot(face.normal, way), face.distance, fractions);
  }
}

void add_boundaries(const Polygon& polygon, Point from, Point way, std::vector<double>& fractions) {
  add_plane(from.z, way.z, polygon.bottom, fractions);
  add_plane(from.z, way.z, polygon.top, fractions);
  Point a = polygon.corners.back();
  for (const Point b : polygon.corners) {
    const Point normal{a.y - b.y, b.x - a.x, 0};
    add_plane(dot(normal, from), dot(normal, way), dot(normal, a), fractions);
    a = b;
  }
}

}  // namespace

Round make_sphere(Point centre, double radius) { return {{centre, centre}, radius}; }

Round make_circle(Point centre, double radius) {
  return {Box::flat(centre.x, centre.y, centre.x, centre.y), radius};
}

Convex make_rotated_box(const Box& box, Point degrees) {
  const Point centre = box.centre();
  if (box.is_flat()) degrees.x = degrees.y = 0;
  Convex convex;
  Point reach{0, 0, box.is_flat() ? infinity : 0};
  for (int axis = 0; axis < (box.is_flat() ? 2 : 3); ++axis) {
    Point normal;
    normal[axis] = 1;
    normal = rotated(normal, degrees);
    const double half = (box.max[axis] - box.min[axis]) / 2;
    convex.faces.push_back({normal, half + dot(normal, centre)});
    convex.faces.push_back({normal * -1, half - dot(normal, centre)});
    reach = reach + Point{std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)} * half;
  }
  convex.bounds = {centre - reach, centre + reach};
  return convex;
}

std::optional<Convex> make_convex(std::span<const Point> points, bool flat) {
  if (points.empty() || points.size() > max_hull_points) return std::nullopt;
  Convex hull{.bounds = box_around(points)};
  const double tolerance = 1e-9 * length(hull.bounds.max - hull.bounds.min);
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const Point edge = points[j] - points[i];
      if (flat) add_if_face(hull, points, points[i], cross(edge, {0, 0, 1}), tolerance);
      for (std::size_t k = 0; !flat && k < j; ++k) {
        add_if_face(hull, points, points[i], cross(edge, points[k] - points[i]), tolerance);
      }
    }
  }
  if (hull.faces.empty()) return std::nullopt;
  if (flat)
    hull.bounds = Box::flat(hull.bounds.min.x, hull.bounds.min.y, hull.bounds.max.x, hull.bounds.max.y);
  return hull;
}

bool contains(const Shape& shape, Point point) {
  return std::visit([&](const auto& kind) { return holds(kind, point); }, shape);
}

Box bounds_of(const Shape& shape) {
  return std::visit([](const auto& kind) { return extent(kind); }, shape);
}

void append_boundaries(const Shape& shape, Point from, Point to, std::vector<double>& fractions) {
  std::visit([&](const auto& kind) { add_boundaries(kind, from, to - from, fractions); }, shape);
}

}  // namespace levelsim
