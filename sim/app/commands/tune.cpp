#include "sim/analysis/tune/tune.h"
#include "sim/app/campaign/playing.h"
#include "sim/app/commands/arguments.h"
#include "sim/app/options.h"
#include "sim/app/output/console.h"
#include "sim/app/output/output_files.h"
#include "sim/base/escape.h"
#include "sim/base/text.h"
#include "sim/base/unit_text.h"
#include "sim/runtime/roam/roam.h"
#include "sim/script/scenario_file.h"

namespace levelsim::cli {
namespace {

struct TuneOptions {
  PlayOptions play;
  std::string path, output;
  std::optional<int> players;
  std::uint64_t seed = 1;
  std::int64_t runs = TuneRequest().search_runs, confirm = TuneRequest().confirm_runs;
};

Tuning tune_with_progress(TuneRequest request) {
  ProgressLine progress;
  request.on_progress = [&](std::int64_t settings, std::int64_t runs) {
    if (progress.is_due())
      progress.show(request.scenario.name + ": " + counted(settings, "setting") + ", " +
                    counted(runs, "run"));
  };
  return tune_world(request);
}

int tune_command(const TuneOptions& options) {
  OutputFiles files;
  OutputFile* world_file = files.add(options.output, "-o");
  OutputFile* json_file = files.add(options.play.json, "--json");
  Scenario scenario = read_scenario(options.path, options.play.overrides);
  files.protect(scenario.sources);
  const ScenarioWorld world = world_of_scenario(options.path, options.play.overrides);
  const int players = options.players.value_or(scenario.setup->players.count.value_or(RoamOptions{}.players));
  if (world.path == options.path)
    scenario.make_script = [players] { return make_roaming_script({.players = players}); };

  // Whatever goes to a device is taken to end up in the working folder.
  const Tuning tuning = tune_with_progress({.scenario = scenario,
                                            .world = world.path,
                                            .overrides = world.overrides,
                                            .output = world_file->is_direct() ? "-" : options.output,
                                            .players = players,
                                            .first_seed = options.seed,
                                            .search_runs = options.runs,
                                            .confirm_runs = options.confirm,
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
    console.say(std::string("To play it, name it as the scenario's `world`") +
                (has_own ? " and remove `set` and `platform`, which it has taken in.\n" : ".\n"));
  }
  return tuning.cured ? exit_passed : exit_findings;
}

Work declare_tune(Arguments& arguments) {
  constexpr std::int64_t most_runs = 1'000'000'000;
  auto& options = arguments.keep<TuneOptions>();
  arguments.value("PATH", "", "A scenario, or a world file for random players to roam", into(options.path));
  arguments.value("-o,--output", "WORLD", "The world to write, which extends that one; - is standard output",
                  into(options.output));
  arguments.value(
      "--players", "N", "The most players who spread out at once (default: the world's players.count, or 4)",
      [&](const std::string& text) {
        options.players = static_cast<int>(parse_count(text, 1, RoamOptions::max_players, {"--players"}));
      });
  arguments.value(
      "--runs", "N", "Runs for each setting that is tried (default: " + std::to_string(options.runs) + ")",
      [&](const std::string& text) { options.runs = parse_count(text, 1, most_runs, {"--runs"}); });
  arguments.value(
      "--confirm", "N",
      "Runs on fresh seeds that confirm the result (default: " + std::to_string(options.confirm) + ")",
      [&](const std::string& text) { options.confirm = parse_count(text, 1, most_runs, {"--confirm"}); });
  arguments.value("--seed", "S", "The seed of the first run (default: 1)",
                  [&](const std::string& text) { options.seed = parse_seed(text); });
  arguments.value("-j,--jobs", "J", "Worker processes (default: one for each processor)",
                  [&](const std::string& text) { options.play.jobs = parse_jobs(text); });
  add_overrides(arguments, options.play.overrides);
  arguments.value("--json", "FILE", "Write the changes and the results as JSON too", into(options.play.json));
  return [&] { return tune_command(options); };
}

const Registration tune_entry({130,
                               "tune",
                               "Find the settings that avoid hitches and late scenes with the least memory",
                               "levelsim tune world.yaml --platform devkit.yaml -o tuned.yaml",
                               {"PATH", "-o"},
                               declare_tune});

}  // namespace
}  // namespace levelsim::cli
