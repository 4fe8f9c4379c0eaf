#include <fmt/core.h>
#include <algorithm>
#include <filesystem>

#include "sim/app/commands/arguments.h"
#include "sim/app/options.h"
#include "sim/app/output/reports.h"
#include "sim/base/files.h"
#include "sim/base/input_error.h"
#include "sim/base/text.h"
#include "sim/base/unit_text.h"
#include "sim/log/log_check.h"
#include "sim/log/path/path_recorder.h"
#include "sim/world/presets.h"

namespace levelsim::cli {
namespace {

struct CheckOptions {
  PlayOptions play;
  std::vector<std::string> logs;  // each FILE, NAME=FILE or "-"
  std::string world;
  bool runs_core = false;
  std::optional<Duration> settle_limit;  // in place of the world's
  std::string scenario;                  // to write the players' paths to
  std::optional<double> path_tolerance;  // world units; none: one frame's walk
};

// A file whose own name has "=" in it stays that file.
LogSource log_source_of(const std::string& word) {
  const std::size_t sign = word.find('=');
  std::error_code ignored;
  if (sign == std::string::npos || sign == 0 || std::filesystem::exists(word, ignored)) return {word};
  return {word.substr(sign + 1), word.substr(0, sign)};
}

// How a scenario at `scenario` names the file. One on standard output is taken to be in the working folder.
std::string path_from(const std::string& scenario, const std::string& file) {
  return path_as_seen_from(scenario == "-" ? "scenario.lua" : scenario, file);
}

logs::ScenarioHead scenario_head(const CheckOptions& options, const ScenarioResult& result) {
  const Overrides& overrides = options.play.overrides;
  const bool is_file = !overrides.platform.empty() && !find_preset(PresetKind::platform, overrides.platform);
  return {.log = result.name,
          .world = path_from(options.scenario, options.world),
          .platform = is_file ? path_from(options.scenario, overrides.platform) : overrides.platform,
          .sets = overrides.sets};
}

void write_path(const logs::RecordedPath& path, const World& world, const CheckOptions& options,
                OutputFile& file, ScenarioResult& result) {
  if (std::ranges::count(path.steps, logs::PathStep::Verb::join, &logs::PathStep::verb) == 0) {
    file.fail("the log has no player's position, so there is no path to write");
  }
  file.set_text(logs::path_scenario(path, world, scenario_head(options, result)));
  if (path.is_whole) return;
  result.notes.push_back(fmt::format(
      "a scenario holds {} steps, so {} ends after {}; raise --path-tolerance for more",
      logs::PathRecorder::most_steps, options.scenario, to_text(path.steps.back().time.time_since_epoch())));
}

int check_command(const CheckOptions& options) {
  Reports reports(options.play, {});
  OutputFile* scenario = reports.files().add(options.scenario, "--to-scenario");
  std::vector<LogSource> sources;
  for (const std::string& word : options.logs) {
    sources.push_back(log_source_of(word));
    if (sources.back().path != "-") reports.files().protect({sources.back().path});
  }
  if (std::ranges::count(sources, "-", &LogSource::path) > 1) {
    throw InputError("only one log can be read from standard input");
  }
  const auto setup = std::make_shared<Setup>(read_world(options.world, options.play.overrides));
  reports.files().protect(setup->sources);
  setup->checks.settle_limit = options.settle_limit.value_or(setup->checks.settle_limit);

  logs::PathRecorder recorder(
      *setup, options.path_tolerance.value_or(setup->players.speed / setup->platform.frame.rate));
  const auto spool = reports.offer_log(setup);
  const auto observer = [&](const Event& event, const Names& names, bool is_implied) {
    if (scenario != nullptr) recorder.on(event, names, is_implied);
    // Nobody has died in an implied death.
    if (spool && !(is_implied && std::holds_alternative<ev::Died>(event.what))) spool(event, names);
  };
  auto [result, nothing_tested] =
      check_logs(*setup, sources, {options.runs_core ? NeedsPolicy::world : NeedsPolicy::foreign, observer});
  result.strict = options.play.strict;
  if (scenario != nullptr) write_path(recorder.finish(), setup->world, options, *scenario, result);
  if (nothing_tested) {
    // The path needs only positions, so it is kept. No report is, since one would read as a pass.
    if (scenario == nullptr) throw InputError(*nothing_tested);
    scenario->commit();
    throw InputError(nothing_tested->where(),
                     nothing_tested->cause() + "; --to-scenario has written the path all the same");
  }
  reports.add(std::move(result));
  return reports.finish();
}

Work declare_check(Arguments& arguments) {
  auto& options = arguments.keep<CheckOptions>();
  arguments.list("LOG", "An event log; - is standard input. With one for each machine, write NAME=FILE",
                 options.logs);
  arguments.value("--world", "WORLD", "The world file that describes the game", into(options.world));
  add_overrides(arguments, options.play.overrides);
  arguments.flag("--core", "The game runs the built-in manager, so also check which scenes it asked for",
                 options.runs_core);
  arguments.value(
      "--settle-limit", "TIME",
      "A wait that has been open this long when the log ends is a soft lock (default: the world's)",
      [&](const std::string& text) { options.settle_limit = parse_wall_time(text, "--settle-limit"); });
  arguments.value("--to-scenario", "FILE",
                  "Write what the players did as a scenario, to run on other platforms",
                  into(options.scenario));
  arguments.value(
      "--path-tolerance", "UNITS",
      "How far that scenario's path may stray from the log's positions (default: one frame's walk)",
      [&](const std::string& text) {
        options.path_tolerance = parse_number(text, 1e-6, 1e9, {"--path-tolerance"});
      });
  add_report_options(arguments, options.play);
  return [&] { return check_command(options); };
}

const Registration check_entry({60,
                                "check",
                                "Look for bugs in an event log that a real game wrote",
                                "levelsim check game.jsonl --world world.yaml",
                                {"LOG", "--world"},
                                declare_check});

}  // namespace
}  // namespace levelsim::cli
