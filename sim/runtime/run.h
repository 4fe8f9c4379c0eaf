#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "levelsim/port.h"
#include "sim/model/events.h"
#include "sim/model/faults.h"
#include "sim/model/finding.h"
#include "sim/model/roaming.h"
#include "sim/model/run_result.h"
#include "sim/model/setup.h"

namespace levelsim {

// A call that can never work, such as a walk to a scene with no bounds. Whoever runs the script adds the
// file and line. What fails only because of the moment, such as a walk of the dead, reports false instead.
class Misuse : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

class Simulation;

// What happens in one run: a Lua scenario, the built-in roaming, or a test's own code.
class Script {
 public:
  virtual ~Script() = default;
  // Called at time zero. The run settles once the script calls `simulation.finish()`.
  virtual void start(Simulation& simulation) = 0;
  // Once the run is over, adds what no event tells: which of its waits ended, and the files that it read.
  virtual void conclude(RunResult& /*run_result*/) const {}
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

// What a run tells besides its events.
struct RunNotes {
  EnumMap<Fault, bool> opportunities;  // whether each fault had a chance to strike
  bool roamed = false;
};

// One whole run, from `log` to `ended`: a pure function of its arguments and the answers of `choices`.
// An exception from the script, such as InputError, passes through. Once this returns, the script's
// destructor must not call the simulation.
RunNotes play(const Setup& setup, Script& script, ChoiceSource& choices, Names& names, EventSink& sink,
              const RunOptions& options = {});

struct ForeignDriver;
struct RunExtras;
struct RunOutcome;

// A game's own scenes and scripts in their engine, which take the place of the simulation.
class RealGame {
 public:
  virtual ~RealGame() = default;

  virtual const std::string& folder() const = 0;
  // It changes when a script or a scene does.
  virtual std::string revision() const = 0;
  // How many runs `fuzz` and `worst` make unless told.
  virtual std::int64_t fuzz_runs() const { return 100; }
  // Does once, before workers are forked, what each would otherwise do in its first run. Throws InputError.
  virtual void prepare(const ProgressNote& progress) const = 0;
  virtual RunOutcome play(ChoiceSource& choices, const FaultRates& faults, const RunExtras& extras) const = 0;
};

// A world and what to do in it, ready for any number of runs.
struct Scenario {
  std::string name;  // the file's, without its extension
  std::string path;  // of the script, or of a world or a game's folder given in place of one
  std::shared_ptr<const Setup> setup;
  std::int64_t runs = 1;
  std::vector<FindingKind> expect;  // it passes only if each of these turns up, and no other error
  FaultRates faults;
  std::vector<std::string> sources;  // every file that it depends on, the world's too
  std::function<std::unique_ptr<Script>()> make_script;
  std::string driver_path;                      // of the driver that it names, if any
  std::shared_ptr<const ForeignDriver> driver;  // once one is loaded, it takes the place of core
  Duration driver_time = 48s;                   // the real time that this may take over one run
  std::shared_ptr<const RealGame> game;  // with one, the world only names its scenes and there is no script
};

}  // namespace levelsim
