#pragma once

#include "sim/runtime/roam/roamer.h"

namespace levelsim {

// A roamer, and the machine that it runs on.
struct PlacedRoamer {
  RoamerKind kind;
  MachineId machine;
  std::shared_ptr<Roamer> roamer;
};

// Has the roamers take actions out of turn, at times that a search fixes. Such an action is one that the
// roamer could have drawn itself, so steering changes what is likely and not what is possible.
// Pending callbacks keep it alive.
class TimedActions : public std::enable_shared_from_this<TimedActions> {
 public:
  // `allowed` has the actions that could exist in some run. Each needs a roamer of its kind.
  TimedActions(Simulation& host, std::vector<PlacedRoamer> roamers, const RoamWeights& allowed);

  // Takes the steps that are due, and waits for the next.
  void go_on();
  void stop();

 private:
  // Nothing if no further step is known yet. A search may decide on one at any moment.
  std::optional<Duration> delay_of_next_step();
  void begin_step();
  void act();

  Simulation& host_;
  StreamId stream_;
  std::vector<PlacedRoamer> roamers_;
  RoamWeights allowed_;
  WaitId wait_;
};

}  // namespace levelsim
