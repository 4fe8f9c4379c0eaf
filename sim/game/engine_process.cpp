#include "sim/game/engine_process.h"

#include <fmt/format.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include <system_error>

#include "sim/base/text.h"

namespace levelsim::game {
namespace {

// Of the engine's own time, between two reports.
constexpr Duration hang_limit = 10s, boot_limit = 60s;

ChildProgram without_network(ChildProgram program) {
  program.before_exec = forbid_network;
  return program;
}

}  // namespace

void forbid_network() {
  std::array<sock_filter, 7> filter{{
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 4),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AF_INET, 1, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AF_INET6, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENETDOWN),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  }};
  const sock_fprog program{filter.size(), filter.data()};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
      prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot keep the game from the network");
}

EngineProcess::EngineProcess(ChildProgram program, const std::string& start)
    : process_(without_network(std::move(program))) {
  process_.send(start);
}

Report EngineProcess::receive() {
  const Duration limit = has_started_ ? hang_limit : boot_limit;
  const ChildProcess::Wait wait = process_.receive(limit);
  const std::string output = process_.take_output();
  if (wait == ChildProcess::Wait::message) {
    has_started_ = true;
    return decode_report(process_.message());
  }

  EngineFailure failure{"hang", "", fmt::format("a frame had not ended after {}", to_text(limit))};
  if (wait == ChildProcess::Wait::ended) {
    const ChildExit& exit = process_.exit();
    failure = {exit.signal != 0   ? exit.signal_name()
               : exit.status != 0 ? "exit"
                                  : "",
               crash_place(output), "the engine " + exit.describe()};
  }
  constexpr std::size_t most_shown = 1500;
  failure.is_at_start = !has_started_ && failure.where.empty();
  if (failure.is_at_start)
    failure.text += ". It printed:\n" + output.substr(output.size() - std::min(output.size(), most_shown));
  throw failure;  // NOLINT(misc-throw-by-value-catch-by-reference)
}

}  // namespace levelsim::game
