#include "sim/search/workers/pool.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <initializer_list>
#include <set>
#include <system_error>
#include <utility>

#include "sim/base/child_process.h"
#include "sim/base/files.h"
#include "sim/base/input_error.h"
#include "sim/base/text.h"
#include "sim/runtime/run.h"
#include "sim/search/workers/wire.h"

namespace levelsim {
namespace {

volatile std::sig_atomic_t caught_signal = 0, has_caught_two = 0;

}  // namespace

void catch_interruptions() {
  struct sigaction action {};
  action.sa_handler = [](int signal) {
    has_caught_two = caught_signal != 0 ? 1 : 0;
    caught_signal = signal;
  };
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

int interruption() { return caught_signal; }

// Memory that the parent and its workers share.
struct Worker::Board {
  struct alignas(64) Slot {  // a cache line each
    std::atomic<std::int64_t> task{0}, beats{0};
  };

  std::atomic<std::int64_t> lowest_failure{INT64_MAX};
  std::atomic<bool> interrupted{false};
  std::array<Slot, max_jobs> slots;
  std::array<std::atomic<std::uint16_t>, max_claims> claimants{};  // one more than a worker's index, or 0
};

namespace {

enum class Post : std::uint8_t { message, done, bad_input, exception };

constexpr std::size_t post_header_size = sizeof(Post) + sizeof(std::size_t);
constexpr auto poll_interval = 50ms;
constexpr Duration time_to_wind_up = 500ms, time_to_wind_up_slowly = 10s;

void post(int pipe, Post kind, std::string_view body) {
  if (write_fully(pipe, to_wire(kind, body.size()).append(body)) != 0) _exit(1);
}

[[noreturn]] void throw_errno(const char* what) {
  throw std::system_error(errno, std::generic_category(), what);
}

[[noreturn]] void live_as_worker(Worker worker, int pipe, pid_t parent,
                                 const std::function<void(Worker&)>& work) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  // A terminal signals the whole process group, but the parent decides when to stop.
  for (const int signal : {SIGINT, SIGTERM}) (void)std::signal(signal, SIG_IGN);
  try {
    stop_children_after([&] { work(worker); });
    post(pipe, Post::done, {});
  } catch (const InputError& error) {
    post(pipe, Post::bad_input, error.what());
  } catch (const Misuse& error) {  // by the built-in roaming, under the user's options
    post(pipe, Post::bad_input, error.what());
  } catch (const std::exception& error) {
    post(pipe, Post::exception, error.what());
  } catch (...) {
    post(pipe, Post::exception, "an exception of unknown type");
  }
  (void)std::fflush(nullptr);
  _exit(0);  // the parent's destructors are not ours to run
}

class Pool {
 public:
  Pool(const PoolOptions& options, const std::function<void(Worker&)>& work,
       const std::function<void(std::string_view)>& receive)
      : options_(options), work_(work), receive_(receive) {}
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool() {
    for (const Child& child : children_) {
      kill(child.pid, SIGKILL);
      reap(child);
    }
  }

  void start(int index) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_errno("cannot open a pipe to a worker");
    (void)std::fflush(nullptr);  // or the child would write it again
    board_->interrupted = interruption() != 0;
    const pid_t parent = getpid(), pid = fork();
    if (pid < 0) throw_errno("cannot start a worker");
    if (pid == 0) {
      close(ends[0]);
      if (options_.quiet) dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
      live_as_worker(Worker(*board_, index, ends[1]), ends[1], parent, work_);
    }
    close(ends[1]);
    children_.push_back({.index = index,
                         .pid = pid,
                         .pipe = ends[0],
                         .slot = &board_->slots[static_cast<std::size_t>(index)]});
  }

  std::optional<TaskFailure> finish() {
    auto before = std::chrono::steady_clock::now();
    while (!children_.empty()) {
      read_pipes();
      for (const int index : std::exchange(to_revive_, {})) start(index);
      const auto now = std::chrono::steady_clock::now();
      // A long gap means that we were suspended, and the workers with us.
      watch(std::min<Duration>(now - before, 4 * poll_interval));
      before = now;
      if (options_.on_tick) options_.on_tick();
    }
    return failure_;
  }

 private:
  struct Child {
    int index = 0;
    pid_t pid = 0;
    int pipe = -1;
    const Worker::Board::Slot* slot = nullptr;
    std::string inbox;
    std::int64_t beats = 0;
    Duration silence{};
    bool accounted_for = false;  // it has said why it ends, or we have killed it
    bool lives_again = false;
  };

  static int reap(const Child& child) {
    close(child.pipe);
    int status = 0;
    while (waitpid(child.pid, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
  }

  void read_pipes() {
    std::vector<pollfd> pipes;
    pipes.reserve(children_.size());
    for (const Child& child : children_) pipes.push_back({child.pipe, POLLIN, 0});
    if (poll(pipes.data(), pipes.size(), static_cast<int>(poll_interval.count())) <= 0) return;
    for (std::size_t i = pipes.size(); i-- > 0;) {
      if (pipes[i].revents == 0 || read_from(children_[i])) continue;
      bury(children_[i]);
      children_.erase(children_.begin() + static_cast<std::ptrdiff_t>(i));
    }
  }

  // False at the end of the pipe.
  bool read_from(Child& child) {
    std::array<char, 65536> buffer;
    const ssize_t size = read(child.pipe, buffer.data(), buffer.size());
    if (size <= 0) return size < 0 && errno == EINTR;
    child.inbox.append(buffer.data(), static_cast<std::size_t>(size));

    std::string_view rest = child.inbox;
    while (rest.size() >= post_header_size) {
      WireReader header(rest);
      const auto kind = header.next<Post>();
      const auto length = header.next<std::size_t>();
      if (rest.size() - post_header_size < length) break;
      deliver(child, kind, rest.substr(post_header_size, length));
      rest.remove_prefix(post_header_size + length);
    }
    child.inbox.erase(0, child.inbox.size() - rest.size());
    return true;
  }

  void deliver(Child& child, Post kind, std::string_view body) {
    switch (kind) {
      case Post::message: receive_(body); break;
      case Post::done: child.accounted_for = true; break;
      case Post::bad_input: fail(child, TaskFailure::Kind::bad_input, std::string(body)); break;
      case Post::exception: fail(child, TaskFailure::Kind::fault, std::string(body)); break;
    }
  }

  void bury(Child& child) {
    const int status = reap(child);
    if (!child.accounted_for && options_.revives && deadly_tasks_.insert(child.slot->task).second) {
      child.lives_again = true;
    } else if (!child.accounted_for) {
      fail(child, TaskFailure::Kind::fault,
           WIFSIGNALED(status) ? "a worker died: " + std::string(strsignal(WTERMSIG(status)))
                               : "a worker exited early with status " + std::to_string(WEXITSTATUS(status)));
    }
    if (child.lives_again && interruption() == 0) to_revive_.push_back(child.index);
  }

  void watch(Duration passed) {
    if (interruption() != 0) {
      board_->interrupted = true;
      since_interruption_ += passed;
    }
    const Duration grace = is_patient_ && has_caught_two == 0 ? time_to_wind_up_slowly : time_to_wind_up;
    for (Child& child : children_) {
      if (child.accounted_for) continue;
      const std::int64_t beats = child.slot->beats;
      child.silence = beats == child.beats ? child.silence + passed : Duration{};
      child.beats = beats;
      if (options_.watchdog && child.silence > *options_.watchdog) {
        fail(child, TaskFailure::Kind::fault,
             "a run hung, or needs more than the " + to_text(*options_.watchdog) + " that --watchdog allows");
      } else if (since_interruption_ > grace || child.slot->task > board_->lowest_failure) {
        child.accounted_for = true;
      }
      if (child.accounted_for) kill(child.pid, SIGKILL);
    }
  }

  void fail(Child& child, TaskFailure::Kind kind, std::string message) {
    child.accounted_for = true;
    const std::int64_t task = child.slot->task;
    if (failure_ && failure_->task <= task) return;
    TaskFailure failure{kind, task, std::move(message)};
    child.lives_again = kind == TaskFailure::Kind::fault && options_.write_off && options_.write_off(failure);
    if (child.lives_again) return;
    failure_ = std::move(failure);
    board_->lowest_failure = task;
  }

  const PoolOptions& options_;
  const std::function<void(Worker&)>& work_;
  const std::function<void(std::string_view)>& receive_;
  Shared<Worker::Board> board_ = make_shared_with_children<Worker::Board>();
  bool is_patient_ = options_.winds_up_slowly || interruption() != 0;
  std::vector<Child> children_;
  std::vector<int> to_revive_;
  std::set<std::int64_t> deadly_tasks_;  // a worker has died in each
  std::optional<TaskFailure> failure_;
  Duration since_interruption_{};
};

}  // namespace

bool Worker::begin(std::int64_t task) {
  if (task > board_.lowest_failure) return false;
  Board::Slot& slot = board_.slots[static_cast<std::size_t>(index_)];
  slot.task = task;
  ++slot.beats;
  return true;
}

bool Worker::claim(std::int64_t number) {
  const auto own = static_cast<std::uint16_t>(index_ + 1);
  std::uint16_t first = 0;
  return board_.claimants.at(static_cast<std::size_t>(number)).compare_exchange_strong(first, own) ||
         first == own;
}

bool Worker::interrupted() const { return board_.interrupted; }

void Worker::send(std::string_view message) const { post(pipe_, Post::message, message); }

std::optional<TaskFailure> run_workers(const PoolOptions& options, const std::function<void(Worker&)>& work,
                                       const std::function<void(std::string_view)>& receive) {
  if (options.jobs > max_jobs) throw std::logic_error("too many jobs");
  Pool pool(options, work, receive);
  for (int index = 0; index < options.jobs; ++index) pool.start(index);
  return pool.finish();
}

void raise_failure(const TaskFailure& failure, const std::string& context) {
  const std::string message = failure.message + "\n  " + context;
  if (failure.kind == TaskFailure::Kind::bad_input) throw InputError(message);
  throw std::runtime_error(message);
}

}  // namespace levelsim
