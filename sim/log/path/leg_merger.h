#pragma once

#include <optional>

#include "levelsim/geometry.h"

namespace levelsim::logs {

// Joins a stream of timed positions into few legs. At the time of each position, the leg is within the
// tolerance of it along every axis.
class LegMerger {
 public:
  LegMerger(Point start, Time time, double tolerance)
      : leg_(Leg::standing(start, time)), tolerance_(tolerance) {}

  // Returns the leg that had to end for it, if any.
  std::optional<Leg> add(Point point, Time time);
  // The leg so far, whose end is the latest position.
  const Leg& leg() const { return leg_; }

 private:
  static constexpr Box any_velocity{{-infinity, -infinity, -infinity}, {infinity, infinity, infinity}};

  Leg leg_;
  double tolerance_;
  Box velocities_ = any_velocity;  // that pass near enough to every position so far, in units a nanosecond
};

}  // namespace levelsim::logs
