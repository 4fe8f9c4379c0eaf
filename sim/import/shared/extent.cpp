#include "sim/import/shared/extent.h"

namespace levelsim {
namespace {

void widen(std::optional<Box>& box, Point point) {
  for (const int axis : {0, 1, 2}) {
    if (std::isnan(point[axis]) || std::abs(point[axis]) > max_imported_coordinate) return;
  }
  box = box ? box->joined({point, point}) : Box{point, point};
}

void widen(std::optional<Box>& box, const std::optional<Box>& other, const Affine& transform) {
  if (!other) return;
  for (unsigned corner = 0; corner < 8; ++corner) widen(box, transform(corner_of(*other, corner)));
}

}  // namespace

double to_thousandths(double value) { return std::round(value * 1000) / 1000 + 0.0; }

Point to_thousandths(Point point) {
  return {to_thousandths(point.x), to_thousandths(point.y), to_thousandths(point.z)};
}

Point corner_of(const Box& box, unsigned corner) {
  const auto side = [&](unsigned bit) { return (corner & bit) != 0 ? box.max : box.min; };
  return {side(1).x, side(2).y, side(4).z};
}

Affine Affine::of(Point position, const std::array<double, 4>& rotation, Point scale) {
  const auto [x, y, z, w] = rotation;
  const double norm = x * x + y * y + z * z + w * w, s = norm > 0 ? 2 / norm : 0;
  return {{Point{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)} * scale.x,
           Point{s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)} * scale.y,
           Point{s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)} * scale.z},
          position};
}

Affine Affine::operator*(const Affine& inner) const {
  const Affine turn{axes};
  return {{turn(inner.axes[0]), turn(inner.axes[1]), turn(inner.axes[2])}, (*this)(inner.origin)};
}

void Extent::cover(const Box& shape) {
  widen(shapes_, shape.min);
  widen(shapes_, shape.max);
}

void Extent::mark(Point point) {
  if (point == Point{}) {
    marks_origin_ = true;
  } else {
    widen(marks_, point);
  }
}

void Extent::add(const Extent& other, const Affine& transform) {
  widen(shapes_, other.shapes_, transform);
  widen(marks_, other.marks_, transform);
  if (other.marks_origin_ && !other.shapes_) mark(transform.origin);
}

std::optional<Box> Extent::box() const {
  std::optional<Box> all = shapes_;
  widen(all, marks_, {});
  if (marks_origin_ && !shapes_ && marks_) widen(all, Point{});
  return all;
}

Counts capped_sum(const Counts& a, const Counts& b) {
  const Counts sum = a + b;
  const auto capped = [](std::int64_t count) { return std::min(count, Counts::max_count); };
  return {capped(sum.objects), capped(sum.scripts), capped(sum.colliders), capped(sum.bodies)};
}

}  // namespace levelsim
