#include <csignal>
#include <cstring>

#include "sim/app/commands/arguments.h"
#include "sim/app/options.h"
#include "sim/app/output/console.h"
#include "sim/base/escape.h"
#include "sim/base/input_error.h"

namespace levelsim {
namespace {

// Calls `command`, and turns an exception into its message on standard error and its exit status.
int exit_status_of(const std::function<int()>& command) {
  // A closed pipe or a file size limit is then an error of `write`, which leaves time to tidy up.
  for (const int signal : {SIGPIPE, SIGXFSZ}) (void)std::signal(signal, SIG_IGN);
  // Ignored, as whoever started us may have left it, this would hide how workers end.
  (void)std::signal(SIGCHLD, SIG_DFL);
  try {
    const int status = command();
    // With `>&-` the user has asked for no output.
    const int error = Console::take_output_error();
    if (error == 0 || error == EBADF) return status;
    Console::standard_error().say(std::string("cannot write to standard output: ") + std::strerror(error) +
                                  "\n");
    return status == exit_passed ? exit_bad_input : status;
  } catch (const InputError& error) {
    Console::standard_error().say(printable_lines(error.what()) + "\n");
    return exit_bad_input;
  } catch (const std::exception& error) {
    Console::standard_error().say("levelsim failed: " + printable_lines(error.what()) + "\n");
    return exit_broken;
  }
}

}  // namespace
}  // namespace levelsim

int main(int argc, char** argv) {
  return levelsim::exit_status_of([&] { return levelsim::cli::carry_out(argc, argv); });
}
