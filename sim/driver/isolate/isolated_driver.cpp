#include "sim/driver/isolate/isolated_driver.h"

#include <fmt/format.h>

#include <cstring>

namespace levelsim::foreign {
namespace {

// What the answer to a tick starts with. Its commands follow.
struct TickHead {
  // Of the tick as the driver's process saw it, which differs only if its simulation has been damaged.
  Time now;
  std::uint32_t inputs = 0;
  std::uint32_t routine = 0;
  Time wake;
};

}  // namespace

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
  TickHead head{tick.now, static_cast<std::uint32_t>(inputs.size())};
  const auto body = [&](std::string& answer) {
    said_.clear();
    const Wake wake = inner_->tick(tick, inputs, said_);
    if (said_.size() > most_commands_)
      throw misuse("flood", fmt::format("more than {} commands in one tick", most_commands_));
    head.wake = wake.at;
    head.routine = wake.routine ? 1 : 0;
    answer.append(reinterpret_cast<const char*>(&head), sizeof head);
    for (const Command& command : said_) CommandStore::write(command, answer);
  };
  isolation_.call(seat_, {"tick", limit_}, std::cref(body));

  std::string_view answer = isolation_.answer();
  if (answer.size() < sizeof head) throw damaged_memory();
  std::memcpy(static_cast<void*>(&head), answer.data(), sizeof head);
  if (head.now != tick.now || head.inputs != inputs.size()) throw damaged_memory();
  answer.remove_prefix(sizeof head);
  store_.clear();
  while (!answer.empty()) commands.push_back(store_.read(answer));
  return {head.wake, head.routine != 0};
}

}  // namespace levelsim::foreign
