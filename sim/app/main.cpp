#include "sim/app/commands/arguments.h"
#include "sim/app/commands.h"

int main(int argc, char** argv) {
  return levelsim::exit_status_of([&] { return levelsim::cli::carry_out(argc, argv); });
}
