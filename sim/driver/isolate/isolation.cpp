#include "sim/driver/isolate/isolation.h"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <system_error>

#include "sim/base/text.h"

namespace levelsim::foreign {
namespace {

// What each record starts with. A failure's text is its subject, cause and advice, each ended by a zero.
struct RecordHead {
  std::uint32_t size = 0;
  bool failed = false;
  FindingKind kind = FindingKind::driver_crash;
};

constexpr std::size_t longest_record = 512'000'000;
constexpr std::size_t shared_size = sizeof(ProcessStatus) * Transcript::seats;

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
    return thrown("something that is no std::exception");
  }
}

Failure failure_in(FindingKind kind, std::string_view text) {
  std::array<std::string, 3> parts;
  for (std::string& part : parts) {
    part = text.substr(0, text.find('\0'));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
  }
  return {kind, parts[0], parts[1], parts[2]};
}

}  // namespace

Isolation::Isolation(Hooks hooks)
    : hooks_(std::move(hooks)), shared_(static_cast<ProcessStatus*>(map_shared(shared_size))) {}

Isolation::~Isolation() {
  if (own_ != 0) leave();
  seats_.clear();
  munmap(shared_, shared_size);
}

void Isolation::leave() {
  transcript_.wake_all();
  (void)std::fflush(nullptr);
  _exit(0);
}

int Isolation::open(Call call, const Body& body) {
  int seat = 1;
  while (seats_.contains(seat)) ++seat;
  if (seat == Transcript::seats) throw std::length_error("too many instances of a driver");
  std::unique_ptr<Process>& process = seats_[seat];
  if (own_ != 0) {
    follow(seat, /*writer=*/0, call);
    return seat;
  }

  ProcessStatus& shared = *new (&shared_[seat]) ProcessStatus{};
  transcript_.reserve(seat);
  (void)std::fflush(nullptr);  // or the copy would write it again
  const pid_t parent = getpid(), pid = fork();
  if (pid < 0) throw std::system_error(errno, std::generic_category(), "cannot start a driver's process");
  if (pid == 0) {
    own_ = seat;
    transcript_.sit(seat);
    become_driver_process(parent, shared);
    if (hooks_.in_copy) hooks_.in_copy();
  } else {
    process = std::make_unique<Process>(pid, shared);
  }
  this->call(seat, call, body);
  return seat;
}

void Isolation::call(int seat, Call call, const Body& body) {
  seat == own_ ? answer_here(call, body) : follow(seat, seat, call);
}

std::string_view Isolation::answer() const { return std::string_view(record_).substr(sizeof(RecordHead)); }

void Isolation::close(int seat) {
  if (seat == own_) leave();
  if (own_ != 0) (void)seats_[seat].release();  // NOLINT(bugprone-unused-return-value): it is not ours to end
  seats_.erase(seat);
  if (own_ == 0) transcript_.vacate(seat);
}

void Isolation::answer_here(Call call, const Body& body) {
  RecordHead head;
  record_.assign(sizeof head, '\0');
  std::atomic<std::uint64_t>& calls = shared_[own_].calls;
  calls.store(calls + 1, std::memory_order_relaxed);
  try {
    body(record_);
  } catch (...) {
    const Failure failure = current_failure(call.name);
    head = {.failed = true, .kind = failure.kind};
    record_.assign(sizeof head, '\0');
    for (const char* part : {failure.subject.c_str(), failure.what(), failure.advice.c_str()})
      record_.append(part).push_back('\0');
  }
  calls.store(calls + 1, std::memory_order_relaxed);
  head.size = static_cast<std::uint32_t>(std::min(record_.size(), longest_record + 1));
  std::memcpy(record_.data(), &head, sizeof head);
  transcript_.write(record_);
  if (head.failed) leave();
}

void Isolation::follow(int seat, int writer, Call call) {
  const auto idle = [&] {
    if (own_ == 0) supervise(seat, call);
  };
  RecordHead head;
  transcript_.read(reinterpret_cast<char*>(&head), sizeof head, writer, std::cref(idle));
  if (head.size < sizeof head || head.size > longest_record) throw damaged_memory();
  record_.resize(head.size);
  transcript_.read(record_.data() + sizeof head, head.size - sizeof head, seat, std::cref(idle));
  if (head.failed) throw failure_in(head.kind, answer());
}

// No process can have got beyond the record that is awaited, so none has had cause to end.
void Isolation::supervise(int seat, Call call) {
  for (const auto& [number, process] : seats_) {
    if (process->has_ended() && !transcript_.has_unread()) throw process->crash_report(call.name);
  }
  if (seats_.at(seat)->time_in_call() > call.limit && !transcript_.has_unread()) {
    throw Failure(
        FindingKind::driver_hang, std::string(call.name),
        fmt::format("{} did not return within {}", call.name, to_text(call.limit)),
        "Look for an endless loop or a deadlock; a driver that is only slow can raise its call limit.");
  }
  if (hooks_.waiting) hooks_.waiting();
}

}  // namespace levelsim::foreign
