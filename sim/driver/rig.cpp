#include "sim/driver/rig.h"

#include <fmt/format.h>

#include "sim/base/text.h"
#include "sim/driver/compose/compose.h"
#include "sim/driver/guard/checked_driver.h"
#include "sim/driver/isolate/isolated_driver.h"
#include "sim/script/sandbox/library.h"

namespace levelsim {

using namespace foreign;

// What the instances of one run share.
struct DriverRig::Books {
  using Stopwatch = std::chrono::steady_clock;

  void check_time() const {
    if (is_copy || Stopwatch::now() - start <= limit) return;
    throw Failure(
        FindingKind::driver_hang, "run",
        fmt::format("the driver's calls return, but the run has taken more than {}", to_text(limit)),
        "Make the driver quicker or give it wake times, or raise --watchdog.");
  }

  Duration limit;
  Stopwatch::time_point start = Stopwatch::now();
  std::optional<Isolation> isolation;
  std::optional<Failure> late_failure;
  bool is_copy = false;
  Time now;
  std::int64_t instances = 0, ticks = 0;
};

// One instance of the driver, with all that stands between it and the simulator.
class DriverRig::Sitting final : public Driver {
 public:
  Sitting(const DriverRig& rig, const Atlas& atlas, Books& books) : books_(books), desk_(atlas) {
    const ForeignDriver& driver = *rig.driver_;
    if (books.late_failure) throw Failure(*books.late_failure);
    ++books.instances;
    chain_ = books.isolation
                 ? std::make_unique<IsolatedDriver>(driver, desk_, *books.isolation, books.late_failure)
                 : driver.make(desk_);
    chain_ = std::make_unique<CheckedDriver>(std::move(chain_), driver, desk_);
    chain_ = compose_with_core(std::move(chain_), driver.scope, desk_);
  }

  Wake tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) override {
    constexpr std::int64_t ticks_per_look = 16;
    if (books_.late_failure) throw Failure(*books_.late_failure);
    books_.now = tick.now;
    if (++books_.ticks % ticks_per_look == 0) books_.check_time();

    desk_.view.hear(tick, inputs);
    const std::size_t before = commands.size();
    const Wake wake = chain_->tick(tick, inputs, commands);
    const std::int64_t revision = desk_.view.revision();
    desk_.view.note(std::span(commands).subspan(before));
    return desk_.view.revision() == revision ? wake : Wake{};
  }

 private:
  Books& books_;
  Desk desk_;
  std::unique_ptr<Driver> chain_;
};

namespace {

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

DriverRig::DriverRig(std::shared_ptr<const ForeignDriver> driver, const World& /*world*/, Duration run_limit)
    : driver_(std::move(driver)), run_limit_(run_limit) {}

DriverRig::Ending DriverRig::drive(const Play& play, const std::function<void()>& in_copy) const {
  Books books{.limit = run_limit_};
  if (driver_->isolated) {
    const auto become_copy = [&] {
      books.is_copy = true;
      script::silence_print();
      in_copy();
    };
    books.isolation.emplace(Isolation::Hooks{become_copy, [&books] { books.check_time(); }});
  }
  try {
    play([&](const Atlas& atlas) { return std::make_unique<Sitting>(*this, atlas, books); });
  } catch (const Failure& failure) {
    books.late_failure = failure;
  }

  // Shrinking is limited by work, so this is what keeps it from waiting for thousands of hangs.
  constexpr std::int64_t work_of_a_hang = 150'000, work_of_an_instance = 1000, ticks_per_work = 4;
  Ending ending{.work = books.instances * work_of_an_instance + books.ticks / ticks_per_work};
  if (books.late_failure) ending.failure = finding_of(*books.late_failure, books.now);
  if (ending.failure && ending.failure->kind == FindingKind::driver_hang) ending.work += work_of_a_hang;
  return ending;
}

}  // namespace levelsim
