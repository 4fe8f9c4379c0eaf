#include "sim/base/unit_text.h"
#include "sim/app/commands/shared_options.h"
#include "sim/app/check_command.h"
#include "sim/app/option_values.h"

namespace levelsim::cli {
namespace {

Work declare_check(Arguments& arguments) {
  auto& options = arguments.keep<CheckOptions>();
  arguments.list("LOG", "An event log; - is standard input. With one for each machine, write NAME=FILE",
                 options.logs);
  arguments.value("--world", "WORLD", "The world file that describes the game", into(options.world));
  add_overrides(arguments, options.play.overrides);
  arguments.flag("--core", "The game runs levelsim's core, so recount what each player needs",
                 options.runs_core);
  arguments.value(
      "--settle-limit", "TIME", "A wait that is open this long at the end is a soft lock (the world's)",
      [&](const std::string& text) { options.settle_limit = parse_wall_time(text, "--settle-limit"); });
  arguments.value("--to-scenario", "FILE",
                  "Write what the players did as a scenario, to run on other platforms",
                  into(options.scenario));
  arguments.value("--path-tolerance", "UNITS",
                  "How far that scenario's legs may stray from the log's positions (one frame's walk)",
                  [&](const std::string& text) {
                    options.path_tolerance = parse_number(text, 1e-6, 1e9, {"--path-tolerance"});
                  });
  add_report_options(arguments, options.play);
  return [&] { return check_command(options); };
}

const Registration check_entry({60,
                                "check",
                                "Apply the checks to an event log that a real game wrote",
                                "levelsim check game.jsonl --world world.yaml",
                                {"LOG", "--world"},
                                declare_check});

}  // namespace
}  // namespace levelsim::cli
