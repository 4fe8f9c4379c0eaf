#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "levelsim/units.h"

// Runs happen in forked processes, because the code under test may crash, hang or keep global state.
// A worker inherits everything that was read before the fork, and sends its results as messages.

namespace levelsim {

inline constexpr int max_jobs = 256;
inline constexpr std::int64_t max_claims = 32'768;

struct TaskFailure {
  enum class Kind : std::uint8_t {
    bad_input,  // an InputError or a Misuse
    fault,      // any other exception, a crash or a hang
  };

  Kind kind = Kind::fault;
  std::int64_t task = 0;
  std::string message;
};

struct PoolOptions {
  int jobs = 1;
  std::optional<Duration> watchdog = 2min;  // wall time that one run may take
  bool quiet = false;             // drops what workers print, as for runs that have been heard before
  std::function<void()> on_tick;  // called in the parent, several times a second
  // After an interruption the workers get seconds, in place of moments, to hand in what they have. So does a
  // pool that starts after one. A further signal ends that time.
  bool winds_up_slowly = false;
  // A worker that dies is started again, from the parent as that is by then. Only a task that takes a second
  // worker with it has failed.
  bool revives = false;
  // Asked about each task that has failed by a fault. True starts its worker again, which must leave it out.
  std::function<bool(const TaskFailure&)> write_off;
};

// A worker's end of its pool. Tasks are numbered, and each worker takes its own in rising order.
class Worker {
 public:
  struct Board;
  Worker(Board& board, int index, int pipe) : board_(board), index_(index), pipe_(pipe) {}

  int index() const { return index_; }
  // Takes the blame for what goes wrong from here on, and restarts the watchdog.
  // False if a lower task has failed, so that this one is not wanted.
  bool begin(std::int64_t task);
  // Whether this worker was the first to ask for that number, which is below `max_claims`. A worker that is
  // started again keeps its claims.
  bool claim(std::int64_t number);
  // The program was interrupted. A worker that does not return within moments is killed.
  bool interrupted() const;
  void send(std::string_view message) const;

 private:
  Board& board_;
  int index_, pipe_;
};

// Calls `work` in each of `jobs` processes, and `receive` here with each message. After a failure the
// other workers still finish all lower tasks, so the failure returned is the lowest whatever `jobs` is.
[[nodiscard]] std::optional<TaskFailure> run_workers(const PoolOptions& options,
                                                     const std::function<void(Worker&)>& work,
                                                     const std::function<void(std::string_view)>& receive);

// Throws InputError for bad input and std::runtime_error for the rest, with `context` on a further line.
[[noreturn]] void raise_failure(const TaskFailure& failure, const std::string& context);

// From now on SIGINT and SIGTERM only ask the program to stop, which pools of workers do promptly.
void catch_interruptions();

// The signal that has asked, or 0.
int interruption();

}  // namespace levelsim
