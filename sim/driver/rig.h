#pragma once

#include "sim/driver/foreign_driver.h"
#include "sim/model/finding.h"
#include "sim/runtime/run.h"

namespace levelsim {

// A foreign driver made ready for any number of runs in one world.
class DriverRig {
 public:
  // `run_limit` is the real time that the driver may take over one run.
  DriverRig(std::shared_ptr<const ForeignDriver> driver, const World& world, Duration run_limit);

  struct Ending {
    std::optional<Finding> failure;  // that cut the run short
    std::int64_t work = 0;           // the driver's, in simulated events of about equal time
  };
  using Factory = decltype(RunOptions::make_driver);
  using Play = std::function<void(Factory make_driver)>;

  // Has `play` play one run with the driver. That may fork; `in_copy` is then called in the copy, whose run
  // must have no effect, and which never comes back from here.
  Ending drive(const Play& play, const std::function<void()>& in_copy) const;

 private:
  class Sitting;
  struct Books;

  std::shared_ptr<const ForeignDriver> driver_;
  Duration run_limit_;
};

}  // namespace levelsim
