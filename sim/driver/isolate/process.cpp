#include "sim/driver/isolate/process.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <fstream>

namespace levelsim::foreign {
namespace {

ProcessStatus* own_status = nullptr;

bool is_runtime_library(std::string_view file) {
  return file.starts_with("libc.") || file.starts_with("libstdc++") || file.starts_with("libc++") ||
         file.starts_with("libgcc") || file.starts_with("libasan");
}

// Not all of this is safe in a handler, but the process is lost anyway and a deadlock is ended as a hang.
void note_crash_site(int signal) {
  std::array<void*, 32> frames{};
  const auto count = static_cast<std::size_t>(backtrace(frames.data(), static_cast<int>(frames.size())));
  bool past_handler = false;  // the C library's return from a signal follows it
  for (std::size_t i = 0; i < count; ++i) {
    Dl_info place{};
    if (dladdr(frames[i], &place) == 0) continue;
    const std::string_view path = place.dli_fname, file = path.substr(path.rfind('/') + 1);
    past_handler = past_handler || file.starts_with("libc.");
    if (!past_handler || is_runtime_library(file)) continue;
    fmt::format_to_n(own_status->crash_site.data(), own_status->crash_site.size() - 1, "{}+{:#x}", file,
                     static_cast<char*>(frames[i]) - static_cast<char*>(place.dli_fbase));
    break;
  }
  (void)std::raise(signal);
}

void catch_crashes() {
  static std::array<char, 1U << 16U> spare_stack;  // for a crash that is the end of the usual one
  const stack_t stack{.ss_sp = spare_stack.data(), .ss_size = spare_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_handler = note_crash_site;
  action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP})
    sigaction(signal, &action, nullptr);
}

// As `ps` shows it.
char scheduler_state(pid_t pid) {
  std::string line;
  std::getline(std::ifstream(fmt::format("/proc/{}/stat", pid)), line);
  const std::size_t name_ends = line.rfind(") ");
  return name_ends == std::string::npos ? '?' : line[name_ends + 2];
}

Duration processor_time(pid_t pid) {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(pid, &clock) == 0) clock_gettime(clock, &time);
  return time.tv_sec * 1s + time.tv_nsec * 1ns;
}

}  // namespace

void become_driver_process(pid_t parent, ProcessStatus& shared) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  (void)std::setvbuf(stdout, nullptr, _IONBF, 0);
  const rlimit no_dumps{0, 0};  // a campaign may crash it thousands of times
  setrlimit(RLIMIT_CORE, &no_dumps);
  on_exit([](int status, void* /*unused*/) { _exit(status); }, nullptr);
  own_status = &shared;
  catch_crashes();
}

Process::~Process() {
  if (status_) return;
  kill(pid_, SIGKILL);
  while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

bool Process::has_ended() {
  int status = 0;
  if (!status_ && waitpid(pid_, &status, WNOHANG) != 0) status_ = status;
  return status_.has_value();
}

Failure Process::crash_report(std::string_view call) const {
  const int status = status_.value();
  const std::string when = shared_.calls % 2 == 1 ? fmt::format("in {}", call) : "between two calls";
  if (!WIFSIGNALED(status)) {
    return {FindingKind::driver_crash, "exit",
            fmt::format("the driver exited with status {} {}", WEXITSTATUS(status), when),
            "Return from every call; `fail` ends a run with a message."};
  }
  const char* abbreviation = sigabbrev_np(WTERMSIG(status));
  const std::string signal = abbreviation != nullptr ? fmt::format("SIG{}", abbreviation)
                                                     : fmt::format("signal {}", WTERMSIG(status));
  const std::string site(shared_.crash_site.data(),
                         strnlen(shared_.crash_site.data(), shared_.crash_site.size()));
  return {FindingKind::driver_crash, signal,
          fmt::format("the driver died of {} {}{}{}", signal, when, site.empty() ? "" : ", at ", site),
          site.empty()
              ? "Replay the run in a debugger, as docs/drivers.md shows."
              : "`addr2line -Cfe FILE OFFSET` gives the line; docs/drivers.md shows how to debug it."};
}

Duration Process::time_in_call() {
  constexpr Duration longest_gap = 100ms;  // a longer one means that we were suspended too
  const std::uint64_t call = shared_.calls;
  const Duration wall = std::chrono::steady_clock::now().time_since_epoch(), processor = processor_time(pid_);
  if (call != call_ || call % 2 == 0) {
    spent_ = 0s;
  } else if (const char state = scheduler_state(pid_); state == 'R') {
    spent_ += processor - last_processor_;
  } else if (state != 'T' && state != 't') {
    spent_ += std::min(wall - last_wall_, longest_gap);
  }
  call_ = call;
  last_wall_ = wall;
  last_processor_ = processor;
  return spent_;
}

}  // namespace levelsim::foreign
