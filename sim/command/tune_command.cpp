#include "sim/command/tune_command.h"

#include <fmt/format.h>

#include "sim/advice/tune/tune.h"
#include "sim/command/commands.h"
#include "sim/command/output/console.h"
#include "sim/command/output/output_files.h"
#include "sim/command/playing.h"
#include "sim/play/roam.h"
#include "sim/report/escape.h"
#include "sim/script/scenario_file.h"

namespace levelsim {
namespace {

Tuning tune_with_progress(TuneRequest request) {
  ProgressLine progress;
  request.on_progress = [&](std::int64_t settings, std::int64_t runs) {
    if (progress.is_due())
      progress.show(fmt::format("{}: {} settings, {} runs", request.scenario.name, settings, runs));
  };
  return tune_world(request);
}

}  // namespace

int tune_command(const TuneOptions& options) {
  OutputFiles files;
  OutputFile* world_file = files.add(options.output, "-o");
  OutputFile* json_file = files.add(options.play.json, "--json");
  Scenario scenario = read_scenario(options.path, options.play.overrides);
  files.protect(scenario.sources);
  const ScenarioWorld world = world_of_scenario(options.path, options.play.overrides);
  if (world.path == options.path)
    scenario.make_script = [players = options.players] { return make_roaming_script({.players = players}); };

  // Whatever goes to a device is taken to end up in the working folder.
  const Tuning tuning = tune_with_progress(
      {.scenario = scenario,
       .world = world.path,
       .overrides = world.overrides,
       .output = world_file->is_direct() ? "-" : options.output,
       .players = options.players,
       .first_seed = options.seed,
       .search_runs = options.runs,
       .confirm_runs = options.confirm.value_or(options.runs * TuneOptions::confirmations_per_run),
       .pool = pool_for(options.play)});
  world_file->set_text(tuned_world_text(tuning));
  if (json_file != nullptr) json_file->set_text(tuning_json(tuning));
  files.commit();

  const Console console =
      files.uses_standard_output() ? Console::standard_error() : Console::standard_output();
  console.say(printable_lines(tuning_text(tuning)));
  if (!world_file->is_direct()) console.say("Wrote " + printable(options.output) + "\n");
  if (world.path != options.path) {
    const bool has_own = world.overrides.sets != options.play.overrides.sets ||
                         world.overrides.platform != options.play.overrides.platform;
    console.say(fmt::format("To play it, name it as the scenario's `world`{}.\n",
                            has_own ? " and remove `set` and `platform`, which it has taken in" : ""));
  }
  return tuning.cured ? exit_passed : exit_findings;
}

}  // namespace levelsim
