#include <csignal>

#include "sim/command/commands.h"
#include "sim/command/output/console.h"
#include "sim/model/input_error.h"
#include "sim/report/escape.h"

namespace levelsim {

int exit_status_of(const std::function<int()>& command) {
  // A closed pipe or a file size limit is then an error of `write`, which leaves time to tidy up.
  for (const int signal : {SIGPIPE, SIGXFSZ}) (void)std::signal(signal, SIG_IGN);
  // Ignored, as whoever started us may have left it, this would hide how workers end.
  (void)std::signal(SIGCHLD, SIG_DFL);
  try {
    return command();
  } catch (const InputError& error) {
    Console::standard_error().say(printable_lines(error.what()) + "\n");
    return exit_bad_input;
  } catch (const std::exception& error) {
    Console::standard_error().say("levelsim failed: " + printable_lines(error.what()) + "\n");
    return exit_broken;
  }
}

}  // namespace levelsim
