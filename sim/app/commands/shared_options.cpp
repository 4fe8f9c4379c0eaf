#include "sim/app/commands/arguments.h"

#include "sim/app/options.h"

namespace levelsim::cli {
namespace {

void add_set_option(Arguments& arguments, Overrides& overrides) {
  arguments.repeated("--set", "KEY=YAML",
                     "Override a value of the world file, as in flow.timeout=5s; repeatable",
                     [&](const std::string& text) { overrides.sets.push_back(text); });
}

void add_run_options(Arguments& arguments, PlayOptions& options) {
  arguments.repeated("--faults", "NAME=P,...",
                     "Inject faults, each with a chance from 0 to 1, as in read_error=0.01",
                     [&](const std::string& text) { parse_faults(text, options.faults); });
  arguments.value(
      "--driver", "FILE",
      "Test your own streaming code, a shared library or a Lua file, in place of the built-in manager",
      into(options.driver));
  add_report_options(arguments, options);
  arguments.value("--events", "FILE",
                  "Write the event log of the first failing run, or of the first run if none fails",
                  into(options.events));
  arguments.value("--save-dir", "DIR", "Write real save files, in a fresh folder here for each run",
                  into(options.save_dir));
  arguments.flag("--no-skip", "Simulate idle frames one by one: slower, with the same results",
                 options.no_skip);
  arguments.value("--watchdog", "TIME", "Real time after which a run counts as hung (default: 2min)",
                  [&](const std::string& text) { options.watchdog = parse_wall_time(text, "--watchdog"); });
}

}  // namespace

void add_overrides(Arguments& arguments, Overrides& overrides) {
  arguments.value("--platform", "NAME|FILE", "Run on this platform in place of the world's own",
                  into(overrides.platform));
  add_set_option(arguments, overrides);
}

void add_result_files(Arguments& arguments, PlayOptions& options) {
  options.program = arguments.program();
  arguments.value("--json", "FILE", "Write the results as JSON; - is standard output", into(options.json));
  arguments.value("--junit", "FILE", "Write the results as JUnit XML", into(options.junit));
  arguments.value("--html", "FILE", "Write the results as one page that works offline", into(options.html));
  arguments.value("--markdown", "FILE", "Write a summary in Markdown", into(options.markdown));
  arguments.flag("--annotations", "Print each finding as an annotation for GitHub Actions",
                 options.annotations);
}

void add_report_options(Arguments& arguments, PlayOptions& options) {
  arguments.flag("--strict", "Fail on warnings too", options.strict);
  add_result_files(arguments, options);
  arguments.value("--trace", "FILE", "Write a run as a Chrome trace, for Perfetto", into(options.trace));
}

void add_play_options(Arguments& arguments, PlayOptions& options) {
  add_overrides(arguments, options.overrides);
  add_run_options(arguments, options);
}

void add_suite_options(Arguments& arguments, CampaignOptions& options) {
  options.version = LEVELSIM_VERSION;
  arguments.repeated("--filter", "PATTERN", "Take only the scenarios whose name or path matches; repeatable",
                     [&](const std::string& text) { options.filters.push_back(text); });
  arguments.flag("--list", "Print the scenarios' names, and run nothing", options.list);
  add_baseline_options(arguments, options.baseline, options.tolerances);
  arguments.repeated("--platform", "NAME|FILE,...",
                     "Run on each of these platforms in turn, in place of the world's own",
                     [&](const std::string& text) { parse_platforms(text, options.platforms); });
  add_set_option(arguments, options.play.overrides);
  add_run_options(arguments, options.play);
}

void add_engine_option(Arguments& arguments, std::string& engine) {
  arguments.value(
      "--engine", "PROGRAM",
      "The Godot program, or for Unity the dotnet program (default: $GODOT, or the one on the path)",
      into(engine));
}

void add_game_options(Arguments& arguments, PlayOptions& options) {
  arguments.value("--game", "FOLDER", "Play this real game, a Godot 4 or Unity project", into(options.game));
  add_engine_option(arguments, options.engine);
}

void add_roam_options(Arguments& arguments, RoamOverrides& roam) {
  arguments.value("--players", "N", "How many players roam; overrides the scenario",
                  [&](const std::string& text) { roam.players = parse_players(text); });
  arguments.repeated("--actions", "NAME,...",
                     "What roaming players may do, as in walk,sprint; overrides the scenario",
                     [&](const std::string& text) { parse_actions(text, roam.actions); });
}

void add_tolerance_option(Arguments& arguments, Tolerances& tolerances) {
  arguments.repeated(
      "--tolerance", "[FIGURE=]AMOUNT,...",
      "How much worse a figure may get, as in 10% or frame=1ms,lateness=0.5s,share=20% (default: 5%)",
      [&](const std::string& text) { parse_tolerances(text, tolerances); });
}

void add_baseline_options(Arguments& arguments, std::string& path, Tolerances& tolerances) {
  arguments.value("--baseline", "FILE",
                  "Accept the findings in these earlier --json results, unless they get worse", into(path));
  add_tolerance_option(arguments, tolerances);
}

}  // namespace levelsim::cli
