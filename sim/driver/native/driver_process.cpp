#include "sim/driver/native/driver_process.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <fmt/format.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/single_threaded.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstring>

#include "sim/base/child_process.h"
#include "sim/base/text.h"
#include "sim/driver/port_bytes.h"

namespace levelsim::foreign {

// What an instance shows of itself. It is in shared memory, so it outlives a crash.
struct ProcessStatus {
  std::atomic<bool> is_in_call;
  std::atomic<std::int64_t> ticks;  // begun for the latest message
  std::atomic<Time> now;            // of the latest of them
  std::array<char, 232> crash_site;
  int processor = -1;  // that the judging process keeps to
};

// Keeps the calling thread on one processor. An instance and its judge take turns, and waking the other on a
// second processor costs more than most turns do.
class ProcessorPin {
 public:
  explicit ProcessorPin(int number) : processor(number) {
    if (processor < 0 || processor >= CPU_SETSIZE || sched_getaffinity(0, sizeof before_, &before_) != 0)
      return;
    cpu_set_t one{};
    CPU_SET(static_cast<std::size_t>(processor), &one);
    is_pinned_ = sched_setaffinity(0, sizeof one, &one) == 0;
  }
  ~ProcessorPin() { release(); }
  ProcessorPin(const ProcessorPin&) = delete;
  ProcessorPin& operator=(const ProcessorPin&) = delete;

  // Also for a process that was forked while the pin held.
  void release() const {
    if (is_pinned_) sched_setaffinity(0, sizeof before_, &before_);
  }

  const int processor;

 private:
  cpu_set_t before_{};
  bool is_pinned_ = false;
};

namespace {

// How many times a tick's limit loading and creating may take: a runtime may have to start.
constexpr int slowness_of_starting = 10;

// A message is a list of records, each of which starts with its kind.
enum class Record : std::uint8_t {
  start,    // to the server, which forks. The instance answers once it is made
  hear,     // to the instance: a tick and inputs for its view
  note,     // commands for its view
  tick,     // idle frames and inputs
  destroy,  // the instance exits in place of an answer
  answer,   // from the instance: to a tick, a wake and commands
  failure,  // a Failure's kind, subject, cause and advice
  ended,    // from the server: the instance's status and signal
};

void write_kind(Record kind, std::string& bytes) { write_number(static_cast<std::int64_t>(kind), bytes); }

template <class Item>
void write_list(std::span<const Item> items, std::string& bytes) {
  write_number(std::ssize(items), bytes);
  for (const Item& item : items) write_bytes(item, bytes);
}

template <class Item>
void read_list(PortReader& reader, Item (PortReader::*read)(), std::vector<Item>& items) {
  items.clear();
  for (std::int64_t left = reader.number(); left > 0; --left) items.push_back((reader.*read)());
}

// The instance's side.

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

Failure current_failure(std::string_view call) {
  const auto thrown = [&](std::string_view what) {
    return Failure(FindingKind::driver_crash, "exception",
                   fmt::format("the driver threw in {}: {}", call, what),
                   "Let no exception out of the driver.");
  };
  try {
    throw;
  } catch (const Failure& failure) {
    return failure;
  } catch (const std::exception& error) {
    return thrown(error.what());
  } catch (...) {
    return thrown("something other than a std::exception");
  }
}

// Returns false if the call has thrown. The message is then the failure.
template <class Body>
bool call_driver(std::string_view call, std::string& message, const Body& body) {
  message.clear();
  write_kind(Record::answer, message);
  own_status->is_in_call.store(true, std::memory_order_relaxed);
  try {
    body();
  } catch (...) {
    const Failure failure = current_failure(call);
    message.clear();
    write_kind(Record::failure, message);
    write_number(static_cast<std::int64_t>(failure.kind), message);
    for (const char* part : {failure.subject.c_str(), failure.what(), failure.advice.c_str()})
      write_text(part, message);
    return false;
  }
  own_status->is_in_call.store(false, std::memory_order_relaxed);
  return true;
}

void answer_tick(PortReader& request, Driver& driver, DriverHost& host, std::vector<Input>& inputs,
                 Commands& commands, std::string& answer) {
  IdleFrames frames{request.tick(), Duration(request.number()), Time(Duration(request.number()))};
  read_list(request, &PortReader::input, inputs);
  host.take_inputs(inputs);
  std::int64_t ticks = 0;
  const auto show_tick = [&] {
    own_status->ticks.store(++ticks, std::memory_order_relaxed);
    own_status->now.store(frames.tick.now, std::memory_order_relaxed);
  };
  write_bytes(tick_while_idle(driver, host, frames, inputs, commands, show_tick), answer);
  write_list<Command>(commands, answer);
  for (const Command& command : commands) {
    if (const auto* need = std::get_if<cmd::Need>(&command)) host.reasons.note(*need);
  }
}

void serve_instance(const ForeignDriver& declared, DriverHost& host, ParentChannel& parent) {
  std::unique_ptr<Driver> driver;
  std::vector<Input> inputs;
  Commands commands;
  std::string answer;
  call_driver("create", answer, [&] { driver = declared.make(host); });
  std::optional<ProcessorPin> pin;
  while (true) {
    // New threads would inherit the pin, and a race between them would then go unseen.
    if (__libc_single_threaded == 0) {
      pin.reset();
    } else if (!pin) {
      pin.emplace(own_status->processor);
    }
    parent.send(answer);
    for (PortReader request(parent.receive()); !request.is_at_end();) {
      const auto kind = static_cast<Record>(request.number());
      if (kind == Record::hear) {
        const Tick tick = request.tick();
        read_list(request, &PortReader::input, inputs);
        host.view.hear(tick, inputs);
      } else if (kind == Record::note) {
        read_list(request, &PortReader::command, commands);
        host.view.note(commands);
      } else if (kind == Record::tick) {
        call_driver("tick", answer, [&] { answer_tick(request, *driver, host, inputs, commands, answer); });
      } else if (call_driver("destroy", answer, [&] { driver.reset(); })) {
        return;
      }
    }
  }
}

}  // namespace

// The judging process's hold on a server, and on the instance that the server has at the moment.
class DriverServer {
 public:
  // An instance prints where its server does, so a server suits only runs with the same standard error.
  struct Origin {
    pid_t parent;
    dev_t device;
    ino_t inode;
    const Atlas* atlas;

    bool operator==(const Origin&) const = default;
  };
  using Instance = std::function<void(ParentChannel&)>;

  DriverServer(const Origin& made_for, const Instance& instance)
      : origin(made_for), process_([&](ParentChannel& parent) { serve(instance, parent); }) {}
  ~DriverServer() { kill_instance(); }
  DriverServer(const DriverServer&) = delete;
  DriverServer& operator=(const DriverServer&) = delete;

  // Sends a request and returns the answer's bytes after their kind. Throws Failure.
  std::string_view call(std::string_view name, std::string_view request, Duration limit,
                        const DriverStats& stats) {
    status_->ticks = 0;
    process_.send(request);
    has_instance_ = is_awaited_ = true;
    std::optional<ProcessTimer> timer;
    std::int64_t timed_tick = 0;
    const auto supervise = [&] {
      if (const std::int64_t tick = status_->ticks; std::exchange(timed_tick, tick) != tick || !timer)
        timer.emplace(*instance_pid_);
      if (!status_->is_in_call) timer.reset();
      if (timer && timer->look() > limit) throw hang_report(name, limit);
      stats.check_time();
    };
    if (process_.receive(Duration::max(), std::cref(supervise)) != ChildProcess::Wait::message)
      throw std::runtime_error("the process that starts the driver " + process_.exit().describe());

    PortReader message(process_.message());
    const auto kind = static_cast<Record>(message.number());
    if (kind == Record::ended) {
      const ChildExit exit{static_cast<int>(message.number()), static_cast<int>(message.number())};
      has_instance_ = false;
      is_awaited_ = !status_->is_in_call && name != "destroy";  // the request may be unread
      if (name == "destroy" && exit.succeeded() && !status_->is_in_call) return {};
      throw crash_report(name, exit);
    }
    is_awaited_ = false;
    if (kind == Record::answer) return process_.message().substr(sizeof(std::int64_t));
    const std::int64_t finding = message.number();
    if (kind != Record::failure || finding < 0 || finding >= std::ssize(names_of<FindingKind>))
      throw damaged_memory();
    throw Failure{static_cast<FindingKind>(finding), std::string(message.text()), std::string(message.text()),
                  std::string(message.text())};
  }

  std::string_view start(std::string_view name, Duration call_limit, int processor,
                         const DriverStats& stats) {
    std::string request;
    write_kind(Record::start, request);
    status_->is_in_call = false;
    status_->crash_site = {};
    status_->processor = processor;
    return call(name, request, call_limit * slowness_of_starting, stats);
  }

  // Returns whether the server is fit for another instance, with no stray bytes in its channel.
  bool kill_instance() {
    if (std::exchange(has_instance_, false)) {
      if (const pid_t pid = *instance_pid_; pid != 0) kill(pid, SIGKILL);
      if (process_.receive(1s) != ChildProcess::Wait::message) is_awaited_ = true;
    }
    return !is_awaited_;
  }

  const ProcessStatus& status() const { return *status_; }

  const Origin origin;

 private:
  [[noreturn]] void serve(const Instance& instance, ParentChannel& parent) {
    dup2(STDERR_FILENO, STDOUT_FILENO);
    (void)std::setvbuf(stdout, nullptr, _IONBF, 0);
    // A driver that writes over memory must not be able to change which process is killed.
    madvise(instance_pid_.get(), sizeof(pid_t), MADV_DONTFORK);
    own_status = status_.get();
    catch_crashes();
    while (true) {
      if (static_cast<Record>(PortReader(parent.receive()).number()) != Record::start) continue;
      ChildProcess child([&](ParentChannel& /*to_server*/) { instance(parent); });
      *instance_pid_ = child.pid();
      const ChildExit exit = child.wait();
      *instance_pid_ = 0;
      std::string message;
      write_kind(Record::ended, message);
      for (const int number : {exit.status, exit.signal}) write_number(number, message);
      parent.send(message);
    }
  }

  static Failure hang_report(std::string_view call, Duration limit) {
    return {FindingKind::driver_hang, std::string(call),
            fmt::format("{} did not return within {}", call, to_text(limit)),
            "Look for an endless loop or a deadlock; a driver that is only slow can raise its call limit."};
  }

  Failure crash_report(std::string_view call, const ChildExit& exit) const {
    const std::string cause =
        fmt::format("the driver {} {}", exit.describe(),
                    status_->is_in_call ? fmt::format("in {}", call) : "between two calls");
    if (exit.signal == 0)
      return {FindingKind::driver_crash, "exit", cause,
              "Return from every call; `fail` ends a run with a message."};
    const auto& site = status_->crash_site;
    if (site.front() == '\0') {
      return {FindingKind::driver_crash, exit.signal_name(), cause,
              "Replay the run in a debugger, as docs/reference/drivers.md shows."};
    }
    return {FindingKind::driver_crash, exit.signal_name(),
            cause + ", at " + std::string(site.data(), strnlen(site.data(), site.size())),
            "`addr2line -Cfe FILE OFFSET` gives the line; docs/reference/drivers.md shows how to debug it."};
  }

  Shared<ProcessStatus> status_ = make_shared_with_children<ProcessStatus>();
  Shared<std::atomic<pid_t>> instance_pid_ = make_shared_with_children<std::atomic<pid_t>>();
  ChildProcess process_;
  bool has_instance_ = false;  // the server has yet to tell of its end
  bool is_awaited_ = false;    // a request has had no answer
};

namespace {

using IdleServers = std::vector<std::unique_ptr<DriverServer>>;

class ProcessLink final : public DriverLink {
 public:
  ProcessLink(std::unique_ptr<DriverServer> server, std::shared_ptr<ProcessorPin> pin, IdleServers& idle,
              Duration call_limit, DriverStats& stats)
      : server_(std::move(server)),
        pin_(std::move(pin)),
        idle_(idle),
        call_limit_(call_limit),
        stats_(stats) {
    ++stats.processes;
    server_->start("create", call_limit, pin_->processor, stats);
  }
  ProcessLink(const ProcessLink&) = delete;
  ProcessLink& operator=(const ProcessLink&) = delete;

  ~ProcessLink() override {
    pin_.reset();  // before the last wait, in which the system may move this process to an idle processor
    try {
      request_.clear();
      write_kind(Record::destroy, request_);
      if (std::uncaught_exceptions() == exceptions_ && !stats_.failure)
        server_->call("destroy", request_, call_limit_, stats_);
    } catch (const Failure& failure) {
      stats_.failure = failure;
    } catch (const std::exception&) {
      return;  // the server has gone, and the run has its verdict
    }
    if (server_->kill_instance()) idle_.push_back(std::move(server_));
  }

  // These two wait for the next request, which comes before the driver can ask its view anything.
  void hear(const Tick& tick, std::span<const Input> inputs) override {
    if (!std::exchange(has_noted_, false) && inputs.empty()) return;
    write_kind(Record::hear, request_);
    write_bytes(tick, request_);
    write_list(inputs, request_);
  }
  void note(std::span<const Command> commands) override {
    if (commands.empty()) return;
    has_noted_ = true;
    write_kind(Record::note, request_);
    write_list(commands, request_);
  }

  Wake tick(IdleFrames& frames, std::span<const Input> inputs, Commands& commands) override {
    stats_.check_time();
    write_kind(Record::tick, request_);
    write_bytes(frames.tick, request_);
    write_number(frames.length.count(), request_);
    write_number(frames.end.time_since_epoch().count(), request_);
    write_list(inputs, request_);
    std::string_view answer;
    try {
      answer = server_->call("tick", request_, call_limit_, stats_);
    } catch (const Failure&) {
      catch_up(frames);
      throw;
    }
    catch_up(frames);
    request_.clear();

    PortReader reader(answer);
    const Wake wake = reader.wake();
    read_list(reader, &PortReader::command, commands);
    store_.clear();
    for (Command& command : commands) store_.adopt(command);
    return wake;
  }

 private:
  void catch_up(IdleFrames& frames) {
    const std::int64_t ticks = std::clamp<std::int64_t>(server_->status().ticks, 0, INT32_MAX);
    if (ticks > 1) frames.move_to(server_->status().now);
    stats_.ticks += ticks;
    ++stats_.round_trips;
  }

  std::unique_ptr<DriverServer> server_;
  std::shared_ptr<ProcessorPin> pin_;
  IdleServers& idle_;
  Duration call_limit_;
  DriverStats& stats_;
  int exceptions_ = std::uncaught_exceptions();
  std::string request_;
  bool has_noted_ = false;  // since the last `hear` that was sent
  CommandStore store_;
};

}  // namespace

DriverServers::DriverServers(const ForeignDriver& driver) : driver_(driver) {}

DriverServers::~DriverServers() = default;

std::unique_ptr<DriverLink> DriverServers::start_instance(const Atlas& atlas, DriverStats& stats) {
  struct stat errors {};
  fstat(STDERR_FILENO, &errors);
  const DriverServer::Origin origin{getpid(), errors.st_dev, errors.st_ino, &atlas};
  const auto found = std::ranges::find_if(idle_, [&](const auto& idle) { return idle->origin == origin; });
  std::unique_ptr<DriverServer> server;
  if (found != idle_.end()) {
    server = std::move(*found);
    idle_.erase(found);
  } else {
    // Each server takes a descriptor, and a run may have more machines than the usual limit on those.
    if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
      files.rlim_cur = files.rlim_max;
      setrlimit(RLIMIT_NOFILE, &files);
    }
    DriverHost host(atlas);
    server = std::make_unique<DriverServer>(origin, [&](ParentChannel& parent) {
      if (const std::shared_ptr<ProcessorPin> inherited = pin_.lock()) inherited->release();
      serve_instance(driver_, host, parent);
    });
  }
  std::shared_ptr<ProcessorPin> pin = pin_.lock();
  if (!pin) pin_ = pin = std::make_shared<ProcessorPin>(sched_getcpu());
  return std::make_unique<ProcessLink>(std::move(server), pin, idle_, driver_.call_limit, stats);
}

std::string load_in_a_process(const std::function<std::string()>& load) {
  DriverServer server({}, [&](ParentChannel& parent) {
    std::string answer;
    call_driver("loading", answer, [&] { answer += load(); });
    parent.send(answer);
  });
  return std::string(server.start("loading", ForeignDriver().call_limit, /*processor=*/-1, {}));
}

}  // namespace levelsim::foreign
