#include "sim/cli/shared_options.h"
#include "sim/command/lint_command.h"
#include "sim/input/units.h"
#include "sim/play/roam.h"

namespace levelsim::cli {
namespace {

Work declare_lint(Arguments& arguments) {
  auto& options = arguments.keep<LintOptions>();
  arguments.value("WORLD", "", "A world file, or a scenario for its world", into(options.path));
  arguments.value(
      "--players", "N", "The most players who spread out at once (4)", [&](const std::string& text) {
        options.players = static_cast<int>(parse_count(text, 1, RoamOptions::max_players, {"--players"}));
      });
  add_overrides(arguments, options.overrides);
  arguments.flag("--strict", "Fail on warnings too", options.strict);
  arguments.flag("--all", "Print every finding, not only the first ten of each rule", options.all);
  arguments.value("--json", "FILE", "Write the findings as JSON; - is standard output", into(options.json));
  return [&] { return lint_command(options); };
}

const Registration lint_entry(
    {120,
     "lint",
     "Find short triggers, long steps and what cannot fit, without running anything",
     "levelsim lint world.yaml --platform ps4 --players 2",
     {"WORLD"},
     declare_lint});

}  // namespace
}  // namespace levelsim::cli
