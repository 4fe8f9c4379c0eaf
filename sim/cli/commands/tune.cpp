#include "sim/cli/shared_options.h"
#include "sim/command/option_values.h"
#include "sim/command/tune_command.h"
#include "sim/input/units.h"
#include "sim/play/roam.h"

namespace levelsim::cli {
namespace {

Work declare_tune(Arguments& arguments) {
  constexpr std::int64_t most_runs = 1'000'000'000;
  auto& options = arguments.keep<TuneOptions>();
  arguments.value("PATH", "", "A world file, which is roamed, or a scenario", into(options.path));
  arguments.value("-o,--output", "WORLD", "The world to write, which extends that one; - is standard output",
                  into(options.output));
  arguments.value(
      "--players", "N", "The most players who spread out at once (4)", [&](const std::string& text) {
        options.players = static_cast<int>(parse_count(text, 1, RoamOptions::max_players, {"--players"}));
      });
  arguments.value(
      "--runs", "N",
      "Runs for each setting that is tried (" + std::to_string(TuneOptions::default_runs) + ")",
      [&](const std::string& text) { options.runs = parse_count(text, 1, most_runs, {"--runs"}); });
  arguments.value(
      "--confirm", "N", "Runs on fresh seeds for the result (ten times --runs)",
      [&](const std::string& text) { options.confirm = parse_count(text, 1, most_runs, {"--confirm"}); });
  arguments.value("--seed", "S", "The first seed (1)",
                  [&](const std::string& text) { options.seed = parse_seed(text); });
  arguments.value("-j,--jobs", "J", "Worker processes (one for each processor)",
                  [&](const std::string& text) { options.play.jobs = parse_jobs(text); });
  add_overrides(arguments, options.play.overrides);
  arguments.value("--json", "FILE", "Write the changes and the results as JSON too", into(options.play.json));
  return [&] { return tune_command(options); };
}

const Registration tune_entry({130,
                               "tune",
                               "Search for settings with no hitch and no late scene at the least memory",
                               "levelsim tune world.yaml --platform devkit.yaml -o tuned.yaml",
                               {"PATH", "-o"},
                               declare_tune});

}  // namespace
}  // namespace levelsim::cli
