#include "sim/command/commands.h"
#include "sim/command/output/console.h"
#include "sim/command/output/output_files.h"
#include "sim/input/import/import.h"
#include "sim/report/escape.h"

namespace levelsim {

int import_command(const ImportOptions& options) {
  OutputFiles files;
  OutputFile* world_file = files.add(options.world, "-o");
  OutputFile* json_file = files.add(options.json, "--json");
  files.protect({options.path});

  const ImportedWorld world = import_project(options.path, options.all);
  world_file->set_text(world_yaml(world));
  if (json_file != nullptr) json_file->set_text(import_json(world));
  files.commit();

  const Console console =
      files.uses_standard_output() ? Console::standard_error() : Console::standard_output();
  console.say(printable_lines(import_summary(world)));
  if (!world_file->is_direct()) console.say("Wrote " + printable(options.world) + "\n");
  return exit_passed;
}

}  // namespace levelsim
