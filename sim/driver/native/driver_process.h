#pragma once

// Keeps native code out of the process that judges a run.
//
// A server is a long-lived child that never runs the driver's code. For each instance it forks a copy of
// itself, so every instance has fresh globals and may start threads. The copy holds only the driver and a
// GameView, and answers on the server's channel. The server tells how the copy ended.

#include "sim/driver/driver_link.h"
#include "sim/driver/foreign_driver.h"

namespace levelsim::foreign {

class DriverServer;
class ProcessorPin;

// The servers of one driver. Each has one instance at a time, so there are as many as a run has machines.
class DriverServers {
 public:
  explicit DriverServers(const ForeignDriver& driver);
  ~DriverServers();

  // Throws Failure. What goes wrong when the instance is destroyed is put in `stats`.
  std::unique_ptr<DriverLink> start_instance(const Atlas& atlas, DriverStats& stats);

 private:
  const ForeignDriver& driver_;
  std::vector<std::unique_ptr<DriverServer>> idle_;
  std::weak_ptr<ProcessorPin> pin_;  // held by the instances of a run
};

// Returns what `load` returns in a process of its own. Throws Failure if that throws, dies or hangs.
std::string load_in_a_process(const std::function<std::string()>& load);

}  // namespace levelsim::foreign
