#pragma once

#include "sim/driver/guard/rules.h"

namespace levelsim::foreign {

// Stands directly around a foreign driver. It passes on only commands that keep the rules, throwing Failure
// for any other, and lets a driver that is ticked for ever come to rest.
class CheckedDriver final : public Driver {
 public:
  CheckedDriver(std::unique_ptr<Driver> inner, const ForeignDriver& driver, Desk& desk);

  Wake tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) override;

 private:
  // Says whether any was more than upkeep.
  bool pass_on(Commands& commands);

  std::unique_ptr<Driver> inner_;
  Desk& desk_;
  Rules rules_;
  Duration patience_;
  Commands said_;
  std::size_t credit_;  // commands that it may still give
  Wake wake_;
  Time last_stir_;
  bool was_paused_ = false;
  std::int64_t revision_ = -1;
};

}  // namespace levelsim::foreign
