#pragma once

#include <array>

#include "levelsim/atlas.h"

namespace levelsim::analysis {

// A way into a scene, in its whole width: a line just outside the scene, at half the opening's height.
struct Door {
  SceneId from;
  Point one_end, other_end;  // in `from`
  Point inward;              // from any point of the line to just inside the scene
  bool jump = false;         // a portal, or a door between neighbours that do not touch

  Point at(double fraction) const { return one_end + (other_end - one_end) * fraction; }
  // A shortest walk bends only at the ends of doors.
  std::array<Point, 3> landmarks() const { return {at(0.5), one_end, other_end}; }
};

// The doors into each scene.
using Doors = Table<SceneId, std::vector<Door>>;
Doors find_doors(const Atlas& atlas);

// The intersection, which is inverted along any axis on which the boxes lie apart.
Box common_part(const Box& a, const Box& b);
bool touches(const Box& a, const Box& b);
// A box's part that is clear of its walls, where rounding would decide what holds a point.
Box clear_of_walls(const Box& box);

// A leg that is slow enough to keep its crossings apart.
inline Leg slow_leg(Point from, Point to) { return {from, to, Time{}, Time{1000s}}; }

}  // namespace levelsim::analysis
