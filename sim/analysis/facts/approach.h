#pragma once

#include "sim/analysis/bound/triggers.h"
#include "sim/analysis/facts/doors.h"

namespace levelsim::analysis {

// A walk on the ground, from where a scene is not yet wanted to one of its doors.
struct Approach {
  double lead = 0;      // the length of the walk
  Trigger trigger;      // the first on the way; none if the walk gets to the door without any
  Place before, after;  // on either side of the trigger's edge
  Point door;
};

// Searches backwards from a scene's doors. Each result is a walk that a player can take, so a lead is never
// understated. Straight lines go in 32 directions, so it may be overstated by up to 1%.
class Approaches {
 public:
  // With `gates`, the scene is wanted from the second gate of each of them on. The arguments must outlive
  // this.
  Approaches(const Setup& setup, const Doors& doors, SceneId scene, std::vector<Zone> zones,
             std::span<const SwitcherId> gates);

  // The shortest walk over which the scene is wanted at least as much as `want`, if it is shorter than
  // `limit`.
  std::optional<Approach> shortest(const Door& door, Want want, double limit);

 private:
  struct Walker {
    double walked = 0;
    SceneId scene;
    Point at, door;
    Trigger trigger;
    bool gated = false;  // the walker has not yet gone back out of a second gate
    bool in_gate = false;
  };

  std::vector<Point> points_along(const Door& door);
  Trigger trigger_at(Place place) const;
  // Whether the scene is still wanted at the place.
  bool step(Walker& walker, Place place) const;
  // False if the walk ended on the way, or met the scene itself.
  bool walk(Walker& walker, Point to);
  void look_around(const Walker& walker, bool up_and_down);
  void cut_line(SpaceId space, Point from, Point to);
  bool stays_on_ground(SpaceId space, Point from, Point to);
  void offer(const Approach& approach);

  const Setup& setup_;
  const Doors& doors_;
  SceneId scene_;
  std::vector<Zone> zones_, gates_;
  Want want_ = Want::active;
  double limit_ = 0;
  std::optional<Approach> best_;
  std::vector<double> cuts_;
  Trace trace_;
};

}  // namespace levelsim::analysis
