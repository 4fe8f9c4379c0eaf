#include "sim/command/bake_command.h"

#include "levelsim/c/convert.h"
#include "sim/command/commands.h"
#include "sim/command/output/console.h"
#include "sim/command/output/output_files.h"
#include "sim/model/input_error.h"
#include "sim/report/escape.h"

namespace levelsim {

int bake_command(const BakeOptions& options) {
  OutputFiles files;
  OutputFile* output = files.add(options.output, "-o");
  const WorldFile file = read_world(options.world, options.overrides);
  files.protect(file.sources);

  std::string bytes = c::bake(file.world);
  World read_back;
  if (const c::Problem problem = c::unbake(bytes, read_back))
    throw InputError({options.world}, "the C interface cannot take this world: " + *problem);
  output->set_text(std::move(bytes));
  files.commit();
  if (!output->is_direct()) Console::standard_output().say("Wrote " + printable(options.output) + "\n");
  return exit_passed;
}

}  // namespace levelsim
