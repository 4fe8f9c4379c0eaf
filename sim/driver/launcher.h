#pragma once

#include "sim/driver/foreign_driver.h"
#include "sim/model/finding.h"
#include "sim/runtime/run.h"

namespace levelsim {

namespace foreign {
class DriverServers;
}

// Thrown through the simulator to end a run that has been played as far as it is wanted.
struct RunStopped {};

// Starts the instances of a foreign driver, for any number of runs.
class DriverLauncher {
 public:
  // `run_limit` is the real time that the driver may take over one run.
  DriverLauncher(std::shared_ptr<const ForeignDriver> driver, Duration run_limit);
  ~DriverLauncher();

  struct Ending {
    std::optional<Finding> failure;  // that cut the run short
    std::int64_t work = 0;           // as in RunOutcome, without the instructions of Lua
  };
  using Factory = decltype(RunOptions::make_driver);

  // Has `play` play one run with the driver. A tick after `until` throws RunStopped into `play`.
  Ending drive(const std::function<void(Factory make_driver)>& play, Time until = never) const;

 private:
  std::shared_ptr<const ForeignDriver> driver_;
  Duration run_limit_;
  std::unique_ptr<foreign::DriverServers> servers_;
};

}  // namespace levelsim
