#include "sim/driver/launcher.h"

#include <fmt/format.h>

#include "sim/base/text.h"
#include "sim/driver/checked_driver.h"
#include "sim/driver/compose.h"
#include "sim/driver/native/driver_process.h"

namespace levelsim {

using namespace foreign;

namespace {

// An instance that is confined without a process of its own.
class LocalLink final : public DriverLink {
 public:
  LocalLink(const ForeignDriver& driver, DriverHost& host, DriverStats& stats)
      : host_(host), stats_(stats), driver_(driver.make(host)) {}

  Wake tick(IdleFrames& frames, std::span<const Input> inputs, Commands& commands) override {
    return tick_while_idle(*driver_, host_, frames, inputs, commands, [this] {
      constexpr std::int64_t ticks_per_look = 16;
      if (++stats_.ticks % ticks_per_look == 0) stats_.check_time();
    });
  }

 private:
  DriverHost& host_;
  DriverStats& stats_;
  std::unique_ptr<Driver> driver_;
};

// One instance of the driver, with all that stands between it and the simulator.
class DriverInstance final : public IdlingDriver {
 public:
  DriverInstance(const ForeignDriver& driver, const Atlas& atlas, DriverServers& servers, DriverStats& stats,
                 Time until)
      : stats_(stats), until_(until), host_(atlas) {
    if (stats.failure) throw Failure(*stats.failure);
    link_ = driver.isolated ? servers.start_instance(atlas, stats)
                            : std::make_unique<LocalLink>(driver, host_, stats);
    auto checked = std::make_unique<CheckedDriver>(*link_, driver, host_, stats);
    checked_ = checked.get();
    chain_ = compose_with_core(std::move(checked), driver.scope, host_);
  }

  Wake tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) override {
    if (stats_.failure) throw Failure(*stats_.failure);
    if (tick.now > until_) throw RunStopped();
    stats_.now = tick.now;

    host_.view.hear(tick, inputs);
    link_->hear(tick, inputs);
    const std::size_t before = commands.size();
    chains_wake_ = chain_->tick(tick, inputs, commands);
    const std::int64_t revision = host_.view.revision();
    host_.view.note(std::span(commands).subspan(before));
    link_->note(std::span(commands).subspan(before));
    if (host_.view.revision() != revision) chains_wake_ = {};
    return wake();
  }

  Wake tick_ahead(const IdleFrames& frames) override {
    checked_->tick_ahead({frames.tick, frames.length, std::min({frames.end, chains_wake_.at, until_})});
    return wake();
  }

 private:
  Wake wake() const {
    const auto is_calm = [](Wake one) { return one.routine || one.at == never; };
    const Time at = std::min(chains_wake_.at, checked_->wake().at);
    return {at, at != never && is_calm(chains_wake_) && is_calm(checked_->wake())};
  }

  DriverStats& stats_;
  Time until_;
  DriverHost host_;
  std::unique_ptr<DriverLink> link_;
  std::unique_ptr<Driver> chain_;  // core's systems around `checked_`
  CheckedDriver* checked_ = nullptr;
  Wake chains_wake_;  // without the driver's
};

Finding finding_of(const Failure& failure, Time at) {
  constexpr std::size_t longest_cause = 600;
  std::string title(name_of(failure.kind)), cause = std::string(failure.what()).substr(0, longest_cause);
  std::ranges::replace(title, '_', ' ');
  std::ranges::replace(cause, '\n', ' ');
  return {.kind = failure.kind,
          .subject = failure.subject,
          .message = fmt::format("{} at {}: {}", title, to_text(at), cause),
          .advice = failure.advice,
          .at = at};
}

}  // namespace

void DriverStats::check_time() const {
  if (Stopwatch::now() - start <= limit) return;
  throw Failure(FindingKind::driver_hang, "run",
                fmt::format("the driver's calls return, but the run has taken more than {}", to_text(limit)),
                "Make the driver quicker or give it wake times, or raise --watchdog.");
}

DriverLauncher::DriverLauncher(std::shared_ptr<const ForeignDriver> driver, Duration run_limit)
    : driver_(std::move(driver)),
      run_limit_(run_limit),
      servers_(std::make_unique<DriverServers>(*driver_)) {}

DriverLauncher::~DriverLauncher() = default;

DriverLauncher::Ending DriverLauncher::drive(const std::function<void(Factory)>& play, Time until) const {
  DriverStats stats{.limit = run_limit_};
  try {
    play([&](const Atlas& atlas) {
      return std::make_unique<DriverInstance>(*driver_, atlas, *servers_, stats, until);
    });
  } catch (const Failure& failure) {
    stats.failure = failure;
  }

  // Shrinking is limited by work, so a hang's price is what keeps it from waiting for thousands of them.
  constexpr std::int64_t work_of_a_hang = 150'000, work_of_a_process = 1000, work_of_a_round_trip = 20,
                         ticks_per_work = 4;
  Ending ending{.work = stats.processes * work_of_a_process + stats.round_trips * work_of_a_round_trip +
                        stats.ticks / ticks_per_work};
  if (stats.failure) ending.failure = finding_of(*stats.failure, stats.now);
  if (ending.failure && ending.failure->kind == FindingKind::driver_hang) ending.work += work_of_a_hang;
  return ending;
}

}  // namespace levelsim
