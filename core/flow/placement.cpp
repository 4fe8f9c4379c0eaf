#include "flow/placement.h"

namespace levelsim::core {

Point offset_beside(const PlacementSettings& placement, const std::optional<Box>& old_placed,
                    const Box& bounds) {
  using Direction = PlacementSettings::Direction;
  Point offset{0, 0, bounds.is_flat() ? 0 : 0 - bounds.min.z};
  if (!old_placed) return offset;
  const Direction direction = placement.direction;
  const int axis = direction == Direction::plus_x || direction == Direction::minus_x ? 0 : 1;
  const bool forwards = direction == Direction::plus_x || direction == Direction::plus_y;
  const double edge = forwards ? bounds.min[axis] : bounds.max[axis];
  const double lands =
      forwards ? old_placed->max[axis] + placement.padding : old_placed->min[axis] - placement.padding;
  offset[axis] = lands - edge;
  // Rounding must not leave two levels with no padding overlapping by a hair.
  while (forwards ? edge + offset[axis] < lands : edge + offset[axis] > lands) {
    offset[axis] = std::nextafter(offset[axis], forwards ? infinity : -infinity);
  }
  return offset;
}

}  // namespace levelsim::core
