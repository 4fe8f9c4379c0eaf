#include "levelsim/c/convert.h"
#include "sim/app/commands/arguments.h"
#include "sim/app/options.h"
#include "sim/app/output/console.h"
#include "sim/app/output/output_files.h"
#include "sim/base/escape.h"
#include "sim/base/input_error.h"
#include "sim/world/sections/keys.h"
#include "sim/world/world_file.h"

namespace levelsim::cli {
namespace {

struct BakeOptions {
  std::string world, output;
  Overrides overrides;
};

// A guard that is off plants a bug for the simulator to find, which no game should ship.
void refuse_planted_bugs(const World& world, const std::string& path) {
  for (const auto& [key, guard] : guard_keys) {
    if (world.guards.*guard) continue;
    throw InputError({path},
                     "guards." + std::string(key) +
                         " is off, which plants a bug, so this world cannot be shipped; switch it on");
  }
  const FlowSettings::Overlap overlap = world.flow.overlap;
  if (overlap != FlowSettings::Overlap::drop && overlap != FlowSettings::Overlap::allow) return;
  throw InputError({path}, std::string("flow.overlap is ") +
                               (overlap == FlowSettings::Overlap::drop ? "drop" : "allow") +
                               ", which switches a guard off and plants a bug, so this world cannot be "
                               "shipped; use queue, refuse or interrupt");
}

// Writes a world as the bytes that levelsim_manager_create_baked takes.
int bake_command(const BakeOptions& options) {
  OutputFiles files;
  OutputFile* output = files.add(options.output, "-o");
  const WorldFile file = read_world(options.world, options.overrides);
  files.protect(file.sources);
  refuse_planted_bugs(file.world, options.world);

  std::string bytes = c::bake(file.world);
  World read_back;
  if (const c::Problem problem = c::unbake(bytes, read_back))
    throw InputError({options.world}, "the C interface cannot take this world: " + *problem);
  output->set_text(std::move(bytes));
  files.commit();
  if (!output->is_direct()) Console::standard_output().say("Wrote " + printable(options.output) + "\n");
  return exit_passed;
}

Work declare_bake(Arguments& arguments) {
  auto& options = arguments.keep<BakeOptions>();
  arguments.value("WORLD", "", "A world file", into(options.world));
  arguments.value("-o,--output", "FILE", "The file to write; - is standard output", into(options.output));
  add_overrides(arguments, options.overrides);
  return [&] { return bake_command(options); };
}

const Registration bake_entry({145,
                               "bake",
                               "Convert a world to the file that the built-in manager loads inside your game",
                               "levelsim bake world.yaml -o world.levelsim",
                               {"WORLD", "-o"},
                               declare_bake});

}  // namespace
}  // namespace levelsim::cli
