#include "sim/import/scenes/triggers.h"

namespace levelsim {
namespace {

constexpr std::size_t most_outline_points = 10'000;  // that a world file takes

// Rotations leave noise in the last digits.
bool is_nearly(double a, double b) { return std::abs(a - b) <= 1e-4 * std::max(std::abs(a), std::abs(b)); }

bool is_axis_aligned(const Affine& transform, bool flat) {
  return std::ranges::all_of(std::span(transform.axes).first(flat ? 2 : 3), [](Point axis) {
    return is_nearly(std::abs(axis.x) + std::abs(axis.y) + std::abs(axis.z), length(axis));
  });
}

std::vector<Point> placed_corners(const TriggerShape& shape, const Affine& transform, bool flat) {
  std::vector<Point> corners = shape.outline;
  if (corners.empty()) {
    for (unsigned corner = 0; corner < (flat ? 4U : 8U); ++corner)
      corners.push_back(corner_of(shape.box, corner));
  }
  for (Point& corner : corners) {
    corner = to_thousandths(transform(corner));
    if (flat) corner.z = 0;
  }
  return corners;
}

bool has_area(std::span<const Point> outline) {
  double twice_area = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Point a = outline[i], b = outline[(i + 1) % outline.size()];
    twice_area += a.x * b.y - a.y * b.x;
  }
  return twice_area != 0;
}

}  // namespace

Affine to_world_axes(bool flat) { return flat ? Affine{} : Affine{{{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}}}; }

std::optional<Shape> placed_shape(const TriggerShape& shape, const Affine& placement, bool flat) {
  const Affine transform = to_world_axes(flat) * placement * shape.transform;
  const std::vector<Point> corners = placed_corners(shape, transform, flat);
  Box box{corners.front(), corners.front()};
  for (const Point corner : corners) {
    if (!(length(corner) <= max_imported_coordinate)) return std::nullopt;
    box = box.joined({corner, corner});
  }
  if (flat) box = Box::flat(box.min.x, box.min.y, box.max.x, box.max.y);
  if (box.min.x >= box.max.x || box.min.y >= box.max.y || box.min.z >= box.max.z) return std::nullopt;
  if (shape.is_round) {
    // An engine scales a sphere by its largest factor.
    const double scale = std::max(
        {length(transform.axes[0]), length(transform.axes[1]), flat ? 0 : length(transform.axes[2])});
    const double radius = std::max(to_thousandths(scale * (shape.box.max.x - shape.box.min.x) / 2), 0.001);
    const Point centre = to_thousandths(box.centre());
    return flat ? make_circle(centre, radius) : make_sphere(centre, radius);
  }
  if (!shape.outline.empty())
    return flat && corners.size() <= most_outline_points && has_area(corners) ? Shape(Polygon{corners}) : box;
  if (is_axis_aligned(transform, flat)) return box;
  const std::optional<Convex> turned = make_convex(corners, flat);
  return turned ? Shape(*turned) : box;
}

std::vector<Shape> placed_shapes(const SceneLoader& loader, const Affine& placement, bool flat) {
  std::vector<Shape> shapes;
  for (const TriggerShape& shape : loader.shapes) {
    if (std::optional<Shape> placed = placed_shape(shape, placement, flat))
      shapes.push_back(*std::move(placed));
  }
  return shapes;
}

std::optional<Box> box_around(std::span<const Shape> shapes) {
  std::optional<Box> box;
  for (const Shape& shape : shapes) box = box ? box->joined(bounds_of(shape)) : bounds_of(shape);
  return box;
}

}  // namespace levelsim
