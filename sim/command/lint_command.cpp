#include "sim/command/lint_command.h"

#include "sim/advice/facts/timing.h"
#include "sim/advice/lint/lint.h"
#include "sim/command/commands.h"
#include "sim/command/output/console.h"
#include "sim/command/output/output_files.h"
#include "sim/report/escape.h"
#include "sim/script/scenario_file.h"

namespace levelsim {

int lint_command(const LintOptions& options) {
  OutputFiles files;
  OutputFile* json_file = files.add(options.json, "--json");
  const Scenario scenario = read_scenario(options.path, options.overrides);
  files.protect(scenario.sources);

  const Setup& setup = *scenario.setup;
  const LintReport report{.world = options.path,
                          .platform = setup.platform.name,
                          .players = options.players,
                          .top_speed = analysis::top_speed(setup.players),
                          .strict = options.strict,
                          .findings = lint_world(setup, options.players)};
  if (json_file != nullptr) json_file->set_text(lint_json(report));
  files.commit();

  const Console console =
      files.uses_standard_output() ? Console::standard_error() : Console::standard_output();
  console.say(printable_lines(lint_text(report, options.all)));
  return report.passed() ? exit_passed : exit_findings;
}

}  // namespace levelsim
