#include "sim/command/bake_command.h"

#include <bit>

#include "levelsim/c/convert.h"
#include "sim/command/commands.h"
#include "sim/command/output/console.h"
#include "sim/command/output/output_files.h"
#include "sim/model/input_error.h"
#include "sim/report/escape.h"

namespace levelsim {
namespace {

// A guard that is off plants a bug for the simulator to find, which no game should ship.
void refuse_planted_bugs(const World& world, const std::string& path) {
  using Switches = std::array<bool, sizeof(Guards)>;
  if (std::bit_cast<Switches>(world.guards) != std::bit_cast<Switches>(Guards{})) {
    throw InputError({path},
                     "a guard is off, which plants a bug, so this world cannot be shipped; remove what "
                     "`guards` switches off here, in a world that it extends, or with --set");
  }
  const FlowSettings::Overlap overlap = world.flow.overlap;
  if (overlap != FlowSettings::Overlap::drop && overlap != FlowSettings::Overlap::allow) return;
  throw InputError({path}, std::string("flow.overlap is ") +
                               (overlap == FlowSettings::Overlap::drop ? "drop" : "allow") +
                               ", which switches a guard off and plants a bug, so this world cannot be "
                               "shipped; use queue, refuse or interrupt");
}

}  // namespace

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

}  // namespace levelsim
