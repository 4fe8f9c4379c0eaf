#pragma once

#include <functional>
#include <memory>
#include <string>

#include "levelsim/port.h"
#include "sim/model/events.h"
#include "sim/model/interrupts.h"
#include "sim/model/roaming.h"
#include "sim/model/setup.h"
#include "sim/model/run_result.h"

namespace levelsim {

class Simulation;

// What happens in one run: a Lua scenario, the built-in roaming, or a test's own code.
class Script {
 public:
  virtual ~Script() = default;
  // Called at time zero. The run settles once the script calls `simulation.finish()`.
  virtual void start(Simulation& simulation) = 0;
  // Once the run is over, adds what no event tells: which of its waits ended, and the files that it read.
  virtual void conclude(Verdict& /*verdict*/) const {}
};

struct RunOptions {
  FaultRates faults;
  bool skip_idle_frames = true;  // changes the speed and nothing else
  bool shuffle = false;          // waits that end in one frame end in a chosen order
  std::string save_folder;       // real files go here; empty for the simulated file system
  std::function<std::unique_ptr<Driver>(const Atlas&)> make_driver;  // empty for core's
  Interrupts interrupts;  // one of these may break into a transition or a restart, on a chosen frame
  // Told a hash wherever runs that differ only in their chosen orders may meet. Two that have had the same
  // other answers and give the same hash have the same findings ahead. It may throw, to end the run.
  std::function<void(std::uint64_t)> on_state;
  RoamOverrides roam;
};

// One whole run, from `log` to `ended`: a pure function of its arguments and the answers of `choices`.
// An exception from the script, such as InputError, passes through. Once this returns, the script's
// destructor must not call the simulation. Returns which faults had an opportunity to strike.
EnumMap<Fault, bool> play(const Setup& setup, Script& script, ChoiceSource& choices, Names& names,
                          EventSink& sink, const RunOptions& options = {});

}  // namespace levelsim
