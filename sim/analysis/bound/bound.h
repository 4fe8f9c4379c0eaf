#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/model/faults.h"
#include "sim/model/roaming.h"
#include "sim/model/setup.h"

namespace levelsim {

// What the bound has to know about a scenario. The defaults allow all that roaming can do.
struct ScenarioTraits {
  int players = 4;  // the most that are in the game at once
  bool holds_scenes =
      false;  // the scenario calls sim:need, so any scene may come or go, blocking, at any time
  FaultRates faults;
  bool moves = true;  // false: players stay where they arrive
  bool restarts = true, restores = true, transitions = true;
};

// The traits of a scenario that only roams, with these actions or, if there are none, with all.
ScenarioTraits traits_of_roaming(const std::vector<RoamAction>& actions);

struct FrameBound {
  std::optional<Duration> cost;
  std::string reason;  // why there is no cost

  EnumMap<WorkKind, Duration> parts;  // of the frame that would cost that much; they add up to `cost`
  std::string situation;              // when that frame would fall, as "while level 'two' comes up"
  std::vector<std::string> assumptions;
};

// A cost that no frame can exceed under core's manager, load time aside.
FrameBound bound_frame_cost(const Setup& setup, const ScenarioTraits& traits = {});

}  // namespace levelsim
