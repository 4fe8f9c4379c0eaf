#include "sim/app/commands/arguments.h"
#include "sim/app/commands/shared_options.h"
#include "sim/app/bake_command.h"

namespace levelsim::cli {
namespace {

Work declare_bake(Arguments& arguments) {
  auto& options = arguments.keep<BakeOptions>();
  arguments.value("WORLD", "", "A world file", into(options.world));
  arguments.value("-o,--output", "FILE", "The file to write; - is standard output", into(options.output));
  add_overrides(arguments, options.overrides);
  return [&] { return bake_command(options); };
}

const Registration bake_entry({145,
                               "bake",
                               "Write a world in the form that core loads inside a game",
                               "levelsim bake world.yaml -o world.levelsim",
                               {"WORLD", "-o"},
                               declare_bake});

}  // namespace
}  // namespace levelsim::cli
