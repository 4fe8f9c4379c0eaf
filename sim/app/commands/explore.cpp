#include "sim/base/text.h"
#include "sim/app/commands/shared_options.h"
#include "sim/app/commands.h"
#include "sim/app/option_values.h"

namespace levelsim::cli {
namespace {

Work declare_explore(Arguments& arguments) {
  auto& options = arguments.keep<CampaignOptions>();
  ExploreBounds& bounds = options.explore.emplace();
  options.play.shuffle = true;
  const auto add_bound = [&](const std::string& name, const std::string& help, std::int64_t low,
                             std::int64_t& bound) {
    arguments.value(name, "N", help + " (" + std::to_string(bound) + ")",
                    [=, &bound](const std::string& text) { bound = parse_bound(text, low, name); });
  };
  arguments.list("PATH", "Lua scenarios, or folders of them", options.paths);
  arguments.value("--runs", "N",
                  "Stop after so many runs, pruned ones too (" + std::to_string(ExploreBounds::default_runs) +
                      ", or none with --time)",
                  [&](const std::string& text) { options.runs = parse_runs(text); });
  arguments.value(
      "--time", "TIME",
      "Stop after this long (" + to_text(ExploreBounds::default_time) + " a scenario, or none with --runs)",
      [&](const std::string& text) { options.time = parse_wall_time(text, "--time"); });
  add_bound("--depth", "Vary only the first N choices of a run", 1, bounds.depth);
  add_bound("--width", "Try a range of more than N answers only at its ends", 2, bounds.width);
  add_bound("--max-faults", "The most faults that strike in one run", 0, bounds.max_faults);
  arguments.repeated(
      "--interrupt", "KIND,...",
      "Try a restart, transition, save or power_cut on each frame of each transition and restart",
      [&](const std::string& text) { parse_interrupts(text, options.play.interrupts); });
  arguments.flag("--no-shuffle", "Leave waits that end in one frame in the order of their times",
                 options.play.shuffle, false);
  arguments.flag("--no-prune", "Play every run to its end: slower, with the same findings", bounds.prune,
                 false);
  arguments.flag("--allow-incomplete", "Only warn, and do not fail, if the search meets a bound",
                 bounds.allow_incomplete);
  arguments.value("--out", "DIR", "The folder for replay files (out)", into(options.out));
  arguments.value("-j,--jobs", "J", "Worker processes for shrinking (one for each processor)",
                  [&](const std::string& text) { options.play.jobs = parse_jobs(text); });
  add_suite_options(arguments, options);
  return [&] { return explore_command(options); };
}

const Registration explore_entry({40,
                                  "explore",
                                  "Try every combination of choices within stated bounds",
                                  "levelsim explore door.lua --interrupt restart --faults silent=0.1",
                                  {"PATH"},
                                  declare_explore});

}  // namespace
}  // namespace levelsim::cli
