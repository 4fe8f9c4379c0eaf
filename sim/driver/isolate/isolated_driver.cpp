#include "sim/driver/isolate/isolated_driver.h"

#include <fmt/format.h>

#include "sim/driver/port_bytes.h"

namespace levelsim::foreign {

IsolatedDriver::IsolatedDriver(const ForeignDriver& driver, Desk& desk, Isolation& isolation,
                               std::optional<Failure>& late)
    : isolation_(isolation),
      late_(late),
      limit_(driver.call_limit),
      most_commands_(desk.most_commands()),
      seat_(isolation.open({"create", limit_ * slowness_of_starting},
                           [&](std::string& /*answer*/) { inner_ = driver.make(desk); })) {}

IsolatedDriver::~IsolatedDriver() {
  try {
    if (std::uncaught_exceptions() == exceptions_ && !late_)
      isolation_.call(seat_, {"destroy", limit_}, [this](std::string& /*answer*/) { inner_.reset(); });
  } catch (const Failure& failure) {
    late_ = failure;
  }
  isolation_.close(seat_);
}

Wake IsolatedDriver::tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) {
  const auto body = [&](std::string& answer) {
    said_.clear();
    const Wake wake = inner_->tick(tick, inputs, said_);
    if (said_.size() > most_commands_)
      throw misuse("flood", fmt::format("more than {} commands in one tick", most_commands_));
    write_bytes(tick, answer);
    write_bytes(wake, answer);
    for (const Command& command : said_) write_bytes(command, answer);
  };
  isolation_.call(seat_, {"tick", limit_}, std::cref(body));

  PortReader answer(isolation_.answer());
  // The driver's process saw another tick only if the driver has damaged that copy of the simulation.
  if (answer.tick().now != tick.now) throw damaged_memory();
  const Wake wake = answer.wake();
  store_.clear();
  while (!answer.is_at_end()) store_.adopt(commands.emplace_back(answer.command()));
  return wake;
}

}  // namespace levelsim::foreign
