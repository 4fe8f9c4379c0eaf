#include "sim/app/commands/arguments.h"
#include "sim/app/init_command.h"

namespace levelsim::cli {
namespace {

Work declare_init(Arguments& arguments) {
  std::string& folder = arguments.keep<std::string>() = ".";
  arguments.value("FOLDER", "", "Where to write (here); no file is overwritten", into(folder));
  return [&] { return init_command(folder, arguments.program()); };
}

const Registration init_entry({5,
                               "init",
                               "Write a small world, a scenario and set-up for editors",
                               "levelsim init streaming",
                               {},
                               declare_init});

}  // namespace
}  // namespace levelsim::cli
