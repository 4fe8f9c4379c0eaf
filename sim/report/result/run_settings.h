#pragma once

#include <optional>
#include <string>

#include "sim/model/faults.h"
#include "sim/model/roaming.h"
#include "sim/world/world_file.h"

namespace levelsim {

// Rates that take the place of a scenario's own, fault by fault.
using FaultOverrides = EnumMap<Fault, std::optional<Chance>>;

// How a run is played: all that decides it, beside its scenario and its choices. A new member also goes into
// `followed_by`, `option_words` and the replay file.
struct RunSettings {
  static constexpr Duration default_watchdog = 2min;

  Overrides overrides;
  FaultOverrides faults;
  bool shuffle = false;  // this, `interrupts` and `roam` are as in RunOptions
  Interrupts interrupts;
  RoamOverrides roam;
  std::string driver;                // a shared library or a Lua file that takes the place of core
  std::string game;                  // a real game's folder, in place of a scenario's own
  std::optional<Duration> watchdog;  // the wall time of one run, which also decides `driver_hang`

  Duration watchdog_time() const { return watchdog.value_or(default_watchdog); }
  FaultRates rates_over(FaultRates rates) const;
  void set_rates(const FaultRates& rates);
  // These settings, with whatever `later` gives in their place.
  RunSettings followed_by(const RunSettings& later) const;
};

}  // namespace levelsim
