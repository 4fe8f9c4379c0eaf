#include "sim/cli/arguments.h"
#include "sim/command/commands.h"

namespace levelsim::cli {
namespace {

Work declare_import(Arguments& arguments) {
  auto& options = arguments.keep<ImportOptions>();
  arguments.value("PATH", "", "The project's entry file or its folder", into(options.path));
  arguments.value("-o,--output", "WORLD", "The world file to write; - is standard output",
                  into(options.world));
  arguments.flag("--all", "Take every scene file, also those that the project does not list", options.all);
  arguments.value("--json", "FILE", "Write the scenes as JSON too", into(options.json));
  return [&] { return import_command(options); };
}

const Registration import_entry({100,
                                 "import",
                                 "Write a world file from a game project's maps or scenes",
                                 "levelsim import maps/world.ldtk -o world.yaml",
                                 {"PATH", "-o"},
                                 declare_import});

}  // namespace
}  // namespace levelsim::cli
