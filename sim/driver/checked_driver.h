#pragma once

#include "sim/driver/driver_link.h"
#include "sim/driver/foreign_driver.h"

namespace levelsim::foreign {

class CommandValidator;

// The wrapper directly around a foreign driver. It decides when the driver is ticked, throws Failure for a
// command that breaks a rule, and lets a driver that always asks for another tick come to rest.
class CheckedDriver final : public Driver {
 public:
  CheckedDriver(DriverLink& link, const ForeignDriver& driver, DriverHost& host, const DriverStats& stats);
  ~CheckedDriver() override;

  // Asks for no tick, so that the wake of the wrappers around this one is theirs alone. `wake` is the
  // driver's.
  Wake tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) override;
  Wake wake() const { return wake_; }
  // As IdlingDriver::tick_ahead.
  void tick_ahead(IdleFrames frames);

 private:
  // All that brings a tick when it changes, with no input to tell of it.
  struct Watched {
    bool paused = false;
    std::optional<Bytes> ceiling;
    std::int64_t view_revision = -1;

    bool operator==(const Watched&) const = default;
  };

  // What the driver made of a frame that has not been played yet. Its commands are in `given_`.
  struct EarlyAnswer {
    Wake wake;
    std::optional<Failure> failure;
  };

  Wake ask(IdleFrames& frames, std::span<const Input> inputs);
  // Validates the driver's commands and appends them. Returns true if one of them renews its patience.
  bool pass_on(Commands& commands);

  DriverLink& link_;
  DriverHost& host_;
  const DriverStats& stats_;
  std::unique_ptr<CommandValidator> validator_;
  Duration patience_;
  Commands given_;
  std::size_t credit_;  // how many more commands the driver may give
  Wake wake_;
  std::optional<EarlyAnswer> early_;  // for the frame at `wake_`
  Time last_activity_;
  Watched watched_;  // as of the driver's last tick
};

}  // namespace levelsim::foreign
