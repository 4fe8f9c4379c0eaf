#include "sim/app/commands/arguments.h"
#include "sim/app/import_command.h"

namespace levelsim::cli {
namespace {

Work declare_import(Arguments& arguments) {
  auto& options = arguments.keep<ImportCommandOptions>();
  arguments.value("PATH", "",
                  "A Unity, Godot, LDtk or Tiled project's folder or entry file, or a CSV table of scenes",
                  into(options.project.path));
  arguments.value("-o,--output", "WORLD", "The world file to write; - is standard output",
                  into(options.world));
  arguments.value("--settings", "FILE",
                  "Start a world that extends it, for your own values, unless FILE exists",
                  into(options.settings));
  arguments.flag("--all", "Take every scene file, not only the levels", options.project.all);
  arguments.value("--encoding", "NAME", "Of text files without a byte-order mark, as windows-1252 (UTF-8)",
                  into(options.project.encoding));
  arguments.value("--json", "FILE", "Write the scenes as JSON too", into(options.json));
  return [&] { return import_command(options); };
}

const Registration import_entry({100,
                                 "import",
                                 "Write a world file from a game project's maps or scenes",
                                 "levelsim import MyGame -o imported.yaml --settings world.yaml",
                                 {"PATH", "-o"},
                                 declare_import});

}  // namespace
}  // namespace levelsim::cli
