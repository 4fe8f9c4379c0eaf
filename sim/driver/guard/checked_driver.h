#pragma once

#include "sim/driver/desk.h"
#include "sim/driver/foreign_driver.h"

namespace levelsim::foreign {

class CommandValidator;

// The wrapper directly around a foreign driver. It decides when the driver is ticked, throws Failure for a
// command that breaks a rule, and lets a driver that always asks for another tick come to rest.
class CheckedDriver final : public Driver {
 public:
  CheckedDriver(std::unique_ptr<Driver> inner, const ForeignDriver& driver, Desk& desk);
  ~CheckedDriver() override;

  Wake tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) override;

 private:
  // All that brings a tick when it changes, with no input to tell of it.
  struct Watched {
    bool paused = false;
    std::optional<Bytes> ceiling;
    std::int64_t view_revision = -1;

    bool operator==(const Watched&) const = default;
  };

  // Validates the driver's commands and appends them. Returns true if one of them renews its patience.
  bool pass_on(Commands& commands);

  std::unique_ptr<Driver> inner_;
  Desk& desk_;
  std::unique_ptr<CommandValidator> validator_;
  Duration patience_;
  Commands given_;
  std::size_t credit_;  // how many more commands the driver may give
  Wake wake_;
  Time last_activity_;
  Watched watched_;  // as of the driver's last tick
};

}  // namespace levelsim::foreign
