#include "sim/base/child_process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

namespace levelsim {
namespace {

constexpr std::size_t length_digits = 8;
constexpr std::size_t most_output_kept = 1'000'000;
constexpr auto look_interval = 50ms;

thread_local std::vector<ChildProcess*>* children_to_stop = nullptr;  // during `stop_children_after`

using ReadBuffer = std::array<char, 65'536>;

void append_message(std::string& stream, std::string_view message) {
  fmt::format_to(std::back_inserter(stream), "{}{:08x}", message_mark, message.size());
  stream += message;
}

[[noreturn]] void throw_start_error() {
  throw std::system_error(errno, std::generic_category(), "cannot start a process");
}

// Empty if nothing is there yet. Closes the descriptor at the end of its stream.
std::string_view read_some(int& descriptor, ReadBuffer& buffer) {
  const ssize_t size = read(descriptor, buffer.data(), buffer.size());
  if (size > 0) return {buffer.data(), static_cast<std::size_t>(size)};
  if (size == 0 || errno != EINTR) close(std::exchange(descriptor, -1));
  return {};
}

// The state of each thread, as the letter that `ps` shows.
std::string thread_states(pid_t pid) {
  std::string states;
  std::error_code gone;
  for (std::filesystem::directory_iterator task(fmt::format("/proc/{}/task", pid), gone), end; task != end;
       task.increment(gone)) {
    std::string line;
    std::getline(std::ifstream(task->path() / "stat"), line);
    if (const std::size_t name_ends = line.rfind(") "); name_ends != std::string::npos)
      states += line[name_ends + 2];
  }
  return states;
}

Duration processor_time(pid_t pid) {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(pid, &clock) == 0) clock_gettime(clock, &time);
  return time.tv_sec * 1s + time.tv_nsec * 1ns;
}

[[noreturn]] void exec_program(const ChildProgram& program) {
  for (const std::string& setting : program.environment) putenv(const_cast<char*>(setting.c_str()));
  std::vector<char*> arguments;
  arguments.reserve(program.arguments.size() + 1);
  for (const std::string& argument : program.arguments)
    arguments.push_back(const_cast<char*>(argument.c_str()));
  arguments.push_back(nullptr);
  if (program.before_exec) program.before_exec();
  execvp(arguments.front(), arguments.data());
  fmt::print(stderr, "cannot run {}: {}\n", arguments.front(), std::strerror(errno));
  _exit(127);
}

}  // namespace

Duration ProcessTimer::look() {
  const Duration wall = std::chrono::steady_clock::now().time_since_epoch();
  if (has_looked_ && wall - last_wall_ < look_interval / 2) return spent_;
  const Duration processor = processor_time(pid_);
  if (std::exchange(has_looked_, true)) {
    const std::string states = thread_states(pid_);
    if (states.find('R') != std::string::npos) {
      spent_ += processor - last_processor_;
    } else if (states.find_first_of("Tt") == std::string::npos) {
      // A longer gap means that this process was suspended too.
      spent_ += std::min<Duration>(wall - last_wall_, 2 * look_interval);
    }
  }
  last_wall_ = wall;
  last_processor_ = processor;
  return spent_;
}

void Unmap::operator()(void* memory) const { munmap(memory, size); }

void* map_shared(std::size_t size) {
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw_start_error();
  return memory;
}

void MessageReader::add(std::string_view bytes) {
  bytes_.erase(0, std::exchange(used_, 0));
  bytes_ += bytes;
}

std::optional<std::string_view> MessageReader::next(std::string& text) {
  constexpr std::size_t head_size = message_mark.size() + length_digits;
  while (true) {
    std::string_view rest = std::string_view(bytes_).substr(used_);
    const std::string_view before = rest.substr(0, rest.find(message_mark.front()));
    text += before;
    used_ += before.size();
    rest.remove_prefix(before.size());
    if (rest.size() < head_size) return std::nullopt;

    std::size_t length = 0;
    const char* head_end = rest.data() + head_size;
    if (rest.starts_with(message_mark) &&
        std::from_chars(head_end - length_digits, head_end, length, 16).ptr == head_end) {
      if (rest.size() - head_size < length) return std::nullopt;
      used_ += head_size + length;
      return rest.substr(head_size, length);
    }
    text += rest.front();
    ++used_;
  }
}

void ParentChannel::send(std::string_view message) const {
  std::string stream;
  append_message(stream, message);
  for (std::string_view rest = stream; !rest.empty();) {
    const ssize_t sent = ::send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) _exit(1);
    if (sent > 0) rest.remove_prefix(static_cast<std::size_t>(sent));
  }
}

std::string_view ParentChannel::receive() {
  std::string no_text;
  ReadBuffer buffer;
  while (true) {
    if (const auto message = reader_.next(no_text)) return *message;
    reader_.add(read_some(socket_, buffer));
    if (socket_ < 0) _exit(1);
  }
}

std::string ChildExit::signal_name() const {
  const char* abbreviation = sigabbrev_np(signal);
  return abbreviation != nullptr ? fmt::format("SIG{}", abbreviation) : fmt::format("signal {}", signal);
}

std::string ChildExit::describe() const {
  return signal != 0 ? "died of " + signal_name() : fmt::format("exited with status {}", status);
}

ChildProcess::ChildProcess(const ChildProgram& program) {
  std::array<int, 2> errors{};
  if (pipe2(errors.data(), O_CLOEXEC) != 0) throw_start_error();
  try {
    start([&](int socket) {
      dup2(socket, STDIN_FILENO);
      dup2(socket, STDOUT_FILENO);
      dup2(errors[1], STDERR_FILENO);
      exec_program(program);
    });
  } catch (...) {
    for (const int end : errors) close(end);
    throw;
  }
  close(errors[1]);
  errors_ = errors[0];
}

ChildProcess::ChildProcess(const std::function<void(ParentChannel&)>& body) {
  start([&](int socket) {
    on_exit([](int status, void* /*unused*/) { _exit(status); }, nullptr);
    ParentChannel parent(socket);
    body(parent);
  });
}

void ChildProcess::start(const std::function<void(int socket)>& child) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) throw_start_error();
  (void)std::fflush(nullptr);  // or the child would write it again
  const pid_t parent = getpid();
  pid_ = fork();
  if (pid_ < 0) {
    for (const int end : ends) close(end);
    throw_start_error();
  }
  if (pid_ > 0) {
    close(ends[1]);
    socket_ = ends[0];
    if (children_to_stop != nullptr) children_to_stop->push_back(this);
    return;
  }

  children_to_stop = nullptr;
  close(ends[0]);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  const rlimit no_dumps{0, 0};  // a campaign may crash it thousands of times
  setrlimit(RLIMIT_CORE, &no_dumps);
  int status = 1;
  try {
    child(ends[1]);
    status = 0;
  } catch (const std::exception& error) {
    (void)std::fprintf(stderr, "%s\n", error.what());
  } catch (...) {
    (void)std::fputs("an exception of unknown type\n", stderr);
  }
  (void)std::fflush(nullptr);
  _exit(status);
}

ChildProcess::~ChildProcess() {
  stop();
  if (children_to_stop != nullptr) std::erase(*children_to_stop, this);
  for (const int descriptor : {socket_, errors_}) {
    if (descriptor >= 0) close(descriptor);
  }
}

const ChildExit& ChildProcess::wait() {
  reap(0);
  return exit();
}

void ChildProcess::stop() {
  if (!exit_) kill(pid_, SIGKILL);
  reap(0);
}

void ChildProcess::send(std::string_view message) {
  append_message(unsent_, message);
  flush();
}

void ChildProcess::flush() {
  const ssize_t sent = ::send(socket_, unsent_.data(), unsent_.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
  if (sent >= 0) {
    unsent_.erase(0, static_cast<std::size_t>(sent));
  } else if (errno != EAGAIN && errno != EINTR) {
    unsent_.clear();
  }
}

ChildProcess::Wait ChildProcess::receive(Duration limit, const std::function<void()>& waiting) {
  ProcessTimer own_time(pid_);
  auto next_look = std::chrono::steady_clock::now() + look_interval / 2;
  while (true) {
    const auto message = reader_.next(output_);
    if (output_.size() > 2 * most_output_kept) output_.erase(0, output_.size() - most_output_kept);
    if (message) {
      message_ = *message;
      return Wait::message;
    }
    if (exit_) {
      if (!exchange(0ms)) return Wait::ended;
      continue;
    }
    if (const auto now = std::chrono::steady_clock::now(); now >= next_look) {
      next_look = now + look_interval / 2;
      if (own_time.look() > limit) return Wait::hung;
      if (waiting) waiting();
    }
    // A closed socket means that the end is near. An open one may be held by the child's own children.
    if (!exchange(socket_ < 0 ? 1ms : look_interval)) reap(WNOHANG);
  }
}

// Whether there was anything to read or write.
bool ChildProcess::exchange(std::chrono::milliseconds timeout) {
  const auto wanted = static_cast<short>(unsent_.empty() ? POLLIN : POLLIN | POLLOUT);
  std::array<pollfd, 2> ends{{{socket_, wanted, 0}, {errors_, POLLIN, 0}}};
  if (poll(ends.data(), ends.size(), static_cast<int>(timeout.count())) <= 0) return false;
  ReadBuffer buffer;
  if (ends[1].revents != 0) output_ += read_some(errors_, buffer);
  if ((ends[0].revents & POLLOUT) != 0) flush();
  if ((ends[0].revents & ~POLLOUT) != 0) reader_.add(read_some(socket_, buffer));
  return true;
}

void ChildProcess::reap(int options) {
  if (exit_) return;
  int status = 0;
  pid_t ended = 0;
  do {
    ended = waitpid(pid_, &status, options);
  } while (ended < 0 && errno == EINTR);
  if (ended == 0) return;
  exit_ =
      WIFSIGNALED(status) ? ChildExit{.signal = WTERMSIG(status)} : ChildExit{.status = WEXITSTATUS(status)};
}

std::string ChildProcess::take_output() { return std::exchange(output_, {}); }

void stop_children_after(const std::function<void()>& body) {
  std::vector<ChildProcess*> children;
  std::vector<ChildProcess*>* const outer = std::exchange(children_to_stop, &children);
  const auto stop_all = [&] {
    children_to_stop = outer;
    for (ChildProcess* child : children) child->stop();
  };
  try {
    body();
  } catch (...) {
    stop_all();
    throw;
  }
  stop_all();
}

}  // namespace levelsim
