#pragma once

#include <sys/types.h>

#include <array>
#include <atomic>
#include <optional>

#include "sim/driver/failure.h"

namespace levelsim::foreign {

// What a driver's process shows of itself, in shared memory.
struct ProcessStatus {
  std::atomic<std::uint64_t> calls;  // counts each start and end, so it is odd during a call
  std::array<char, 248> crash_site;
};

// In a process that has just been forked for a driver: it dies with its parent, prints to standard error
// only, notes where it crashes, and runs nothing of its parent's on `exit`.
void become_driver_process(pid_t parent, ProcessStatus& shared);

// The parent's hold on such a process, which ends with it.
class Process {
 public:
  Process(pid_t pid, const ProcessStatus& shared) : pid_(pid), shared_(shared) {}
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  bool has_ended();
  // Only after `has_ended`. `call` is the call that the process was due to answer.
  Failure crash_report(std::string_view call) const;
  // How long its current call has taken, as far as repeated asking has seen. Time in which it was kept from
  // a processor, or stopped by a debugger, does not count.
  Duration time_in_call();

 private:
  pid_t pid_;
  const ProcessStatus& shared_;
  std::optional<int> status_;
  std::uint64_t call_ = 0;
  Duration spent_{}, last_wall_{}, last_processor_{};
};

}  // namespace levelsim::foreign
