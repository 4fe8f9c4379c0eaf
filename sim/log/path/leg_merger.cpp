#include "sim/log/path/leg_merger.h"

namespace levelsim::logs {

std::optional<Leg> LegMerger::add(Point point, Time time) {
  if (time <= leg_.end) return std::nullopt;
  const auto velocity_to = [&](Point to) {
    return (to - leg_.from) * (1 / static_cast<double>((time - leg_.start).count()));
  };
  std::optional<Leg> ended;
  if (velocities_.nearest_to(velocity_to(point)) != velocity_to(point)) {
    ended = leg_;
    leg_ = Leg::standing(leg_.to, leg_.end);
    velocities_ = any_velocity;
  }
  const Point margin{tolerance_, tolerance_, tolerance_};
  velocities_ = {velocities_.nearest_to(velocity_to(point - margin)),
                 velocities_.nearest_to(velocity_to(point + margin))};
  leg_.to = point;
  leg_.end = time;
  return ended;
}

}  // namespace levelsim::logs
