#include "sim/script/sandbox/meter.h"

#include <sys/time.h>

#include <csetjmp>
#include <csignal>
#include <utility>

namespace levelsim::script {
namespace {

// Arms a timer of processor time while a call runs. Calls nest, by way of gsub's replacement function.
class CallTimer {
 public:
  explicit CallTimer(const Meter& meter) : meter_(meter), outer_(std::exchange(innermost, this)) {
    static const auto installed = std::signal(SIGVTALRM, on_timer);
    static_cast<void>(installed);
    arm(meter.longest_stretch());
  }
  CallTimer(const CallTimer&) = delete;
  CallTimer& operator=(const CallTimer&) = delete;
  ~CallTimer() {
    innermost = outer_;
    if (outer_ == nullptr) arm(0s);
  }

  sigjmp_buf way_out{};

 private:
  static void arm(Duration first) {
    const itimerval timer{.it_interval = {.tv_usec = 10'000},
                          .it_value = {.tv_sec = first / 1s, .tv_usec = first % 1s / 1us}};
    setitimer(ITIMER_VIRTUAL, &timer, nullptr);
  }

  // Jumping is safe only out of the matcher, which holds no lock and changes no Lua value. It is known to be
  // there once a whole interval has passed with no instruction and no allocation.
  static void on_timer(int /*signal*/) {
    CallTimer* timer = innermost;
    if (timer == nullptr) return;
    const std::int64_t activity = timer->meter_.activity();
    if (std::exchange(timer->activity_, activity) != activity) return;
    sigset_t own;
    sigemptyset(&own);
    sigaddset(&own, SIGVTALRM);
    pthread_sigmask(SIG_UNBLOCK, &own, nullptr);
    innermost = nullptr;
    siglongjmp(timer->way_out, 1);
  }

  static inline thread_local CallTimer* innermost = nullptr;
  const Meter& meter_;
  CallTimer* outer_;
  std::optional<std::int64_t> activity_;  // at the previous signal
};

}  // namespace

std::optional<int> call_unless_stuck(lua_State* lua, lua_CFunction function, const Meter& meter) {
  CallTimer timer(meter);
  if (sigsetjmp(timer.way_out, 0) != 0) return std::nullopt;
  return function(lua);
}

}  // namespace levelsim::script
