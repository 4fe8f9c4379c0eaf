#pragma once

#include "sim/search/scenario_runner.h"

namespace levelsim::scoreboard {

// A planted bug: a sound scenario, and what turns it into its broken twin.
struct Bug {
  std::string name;
  std::string fixed;  // a scenario in twins/, without its extension
  FindingKind kind = FindingKind::assertion;

  std::vector<std::string> sets;  // as for --set
  std::string scenario;           // in place of `fixed`, if the mistake is in the game's own code
  std::unique_ptr<Driver> (*make_driver)(const Atlas&) = nullptr;
  std::string subject;  // if the kind alone could have another cause
  bool is_deep =
      false;  // it takes so many things at once, or so large a world, that plain seeds seldom find it

  bool is_shown_by(const Finding& finding) const;
};

const std::vector<Bug>& planted_bugs();

// Each once, in the order of their first bugs.
std::vector<std::string> fixed_twins_of(const std::vector<Bug>& bugs);

// Both throw InputError.
ScenarioRunner broken_twin(const Bug& bug);
ScenarioRunner fixed_twin(const std::string& name);

}  // namespace levelsim::scoreboard
