#include "sim/analysis/lint/lint.h"
#include "sim/analysis/facts/timing.h"
#include "sim/analysis/scenario_traits.h"
#include "sim/app/commands/arguments.h"
#include "sim/app/options.h"
#include "sim/app/output/console.h"
#include "sim/app/output/output_files.h"
#include "sim/base/escape.h"
#include "sim/base/unit_text.h"
#include "sim/runtime/roam/roam.h"
#include "sim/script/scenario_file.h"
#include "sim/world/world_file.h"

namespace levelsim::cli {
namespace {

struct LintOptions {
  std::string path, json;
  Overrides overrides;
  std::optional<int> players;
  bool strict = false, all = false;
};

int lint_command(const LintOptions& options) {
  OutputFiles files;
  OutputFile* json_file = files.add(options.json, "--json");
  const Scenario scenario = read_scenario(options.path, options.overrides);
  files.protect(scenario.sources);

  const Setup& setup = *scenario.setup;
  const int players = options.players.value_or(setup.players.count.value_or(RoamOptions{}.players));
  const LintReport report{.world = options.path,
                          .platform = setup.platform.name,
                          .players = players,
                          .top_speed = analysis::top_speed(setup.players),
                          .strict = options.strict,
                          .findings = lint_world(setup, players, scenes_held_by(scenario))};
  if (json_file != nullptr) json_file->set_text(lint_json(report));
  files.commit();

  const Console console =
      files.uses_standard_output() ? Console::standard_error() : Console::standard_output();
  console.say(printable_lines(lint_text(report, options.all)));
  return report.passed() ? exit_passed : exit_findings;
}

Work declare_lint(Arguments& arguments) {
  auto& options = arguments.keep<LintOptions>();
  arguments.value("WORLD", "", "A world file, or a scenario for its world", into(options.path));
  arguments.value(
      "--players", "N", "The most players who spread out at once (default: the world's players.count, or 4)",
      [&](const std::string& text) {
        options.players = static_cast<int>(parse_count(text, 1, RoamOptions::max_players, {"--players"}));
      });
  add_overrides(arguments, options.overrides);
  arguments.flag("--strict", "Fail on warnings too", options.strict);
  arguments.flag("--all", "Print every finding, not only the first ten of each rule", options.all);
  arguments.value("--json", "FILE", "Write the findings as JSON; - is standard output", into(options.json));
  return [&] { return lint_command(options); };
}

const Registration lint_entry({120,
                               "lint",
                               "Check a world without running it: triggers too close to their scenes, frames "
                               "over budget, too little memory",
                               "levelsim lint world.yaml --platform ps4 --players 2",
                               {"WORLD"},
                               declare_lint});

}  // namespace
}  // namespace levelsim::cli
