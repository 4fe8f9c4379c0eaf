#pragma once

#include <array>
#include <optional>

#include "levelsim/counts.h"
#include "levelsim/geometry.h"

namespace levelsim {

inline constexpr double max_imported_coordinate = 1e8;

// Rounds away the noise of rotations, so that a world file is readable.
double to_thousandths(double value);
Point to_thousandths(Point point);
// The bits of `corner`, from 0 to 7, choose the greater x, y and z.
Point corner_of(const Box& box, unsigned corner);

// From an object's coordinates to its parent's.
struct Affine {
  std::array<Point, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Point origin;

  // `rotation` is a quaternion: x, y, z, w.
  static Affine of(Point position, const std::array<double, 4>& rotation, Point scale);

  Point operator()(Point point) const {
    return origin + axes[0] * point.x + axes[1] * point.y + axes[2] * point.z;
  }
  Affine operator*(const Affine& inner) const;
};

// The room that a scene's content takes, in the engine's own axes. What lies out of range is ignored.
class Extent {
 public:
  // Something that is seen or collided with. A point stands for a shape of unknown size.
  void cover(const Box& shape);
  void cover(Point point) { cover(Box{point, point}); }
  // An object that has only a position.
  void mark(Point point);
  void add(const Extent& other, const Affine& transform);

  bool has_shapes() const { return shapes_.has_value(); }
  std::optional<Box> box() const;

 private:
  std::optional<Box> shapes_, marks_;
  // Kept apart, since managers and folders sit at the origin however far away the scene is.
  bool marks_origin_ = false;
};

// Never above `Counts::max_count`, which nested instances soon pass.
Counts capped_sum(const Counts& a, const Counts& b);

}  // namespace levelsim
