#include "sim/cli/arguments.h"
#include "sim/command/commands.h"

int main(int argc, char** argv) {
  return levelsim::exit_status_of([&] { return levelsim::cli::carry_out(argc, argv); });
}
