#pragma once

#include <functional>
#include <memory>

#include "sim/check/state/log_signals.h"
#include "sim/model/run_result.h"
#include "sim/model/setup.h"

namespace levelsim {
namespace check {
struct RunState;
}

// Whose rules decide what a player needs. Only the world's own rules can be recounted, for `wrong_needs`.
enum class NeedsPolicy : std::uint8_t { world, foreign };

// Which parts of the logic under test are core's. Advice names the settings of those parts alone, since
// other code does not read them.
struct CoreParts {
  bool streaming = true, transitions = true, saves = true;
};

// Applies every check to the events of one run, each machine's by themselves and all together, and keeps its
// digest and statistics.
class Checker final : public EventSink {
 public:
  Checker(const Setup& setup, const Names& names, NeedsPolicy policy = NeedsPolicy::world,
          CoreParts core = {});
  ~Checker() override;

  void on(const Event& event) override;
  // Call once, after `ended`.
  RunResult take_result();

  // The members below serve the reader of a log.

  // The state of one machine, as its events have told it.
  check::RunState& run_state(Name peer = {});
  // `watcher` is called with each finding as it is made, or replaced by a worse one.
  void watch(const std::function<void(const Finding&)>& watcher);
  // Sends the signal to every machine's checks. A machine that has already ended ignores LogStopped.
  void tell(const check::LogSignal& log_signal);

 private:
  struct Checks;
  std::unique_ptr<Checks> checks_;
};

}  // namespace levelsim
