#pragma once

#include "sim/driver/desk.h"
#include "sim/driver/foreign_driver.h"
#include "sim/driver/isolate/isolation.h"

namespace levelsim::foreign {

// How many times a tick's limit loading and creating may take: a runtime may have to start.
inline constexpr int slowness_of_starting = 10;

// An instance that lives in a process of its own. Throws Failure.
class IsolatedDriver final : public Driver {
 public:
  // What goes wrong in destroying the instance is put in `late`.
  IsolatedDriver(const ForeignDriver& driver, Desk& desk, Isolation& isolation, std::optional<Failure>& late);
  ~IsolatedDriver() override;

  Wake tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) override;

 private:
  Isolation& isolation_;
  std::optional<Failure>& late_;
  Duration limit_;
  std::size_t most_commands_;
  std::unique_ptr<Driver> inner_;  // null but in its own process
  int seat_;
  int exceptions_ = std::uncaught_exceptions();
  CommandStore store_;
  Commands said_;
};

}  // namespace levelsim::foreign
