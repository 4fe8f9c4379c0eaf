#include "sim/app/campaign/searches.h"

#include <fmt/format.h>

#include "sim/app/campaign/playing.h"
#include "sim/app/output/console.h"
#include "sim/base/input_error.h"
#include "sim/base/text.h"
#include "sim/report/wording.h"

namespace levelsim {

void check_explorable(const Scenario& scenario, const CampaignOptions& options) {
  if (options.explore && scenario.game)
    throw InputError({scenario.path}, "a real game has too many choices to try them all; use fuzz");
  if (options.play.interrupts[Interrupt::transition] && scenario.setup->world.levels.empty())
    throw InputError({"--interrupt"}, "the world of " + scenario.path + " has no level to transition to");
}

Tally explore_scenario(const ScenarioRunner& runner, const CampaignPlan& plan, const CampaignOptions& options,
                       ScenarioResult& result) {
  ExploreBounds bounds = options.explore.value();
  bounds.runs = options.runs;
  bounds.time = plan.time;
  if (!bounds.runs && !bounds.time) {
    bounds.runs = ExploreBounds::default_runs;
    bounds.time = ExploreBounds::default_time;
  }

  ProgressLine progress;
  ExploreOutcome outcome = explore(runner, bounds, plan.pool, [&](const ExploreOutcome& so_far) {
    progress.show(fmt::format("{}: {}, {} pruned, {}", result.name, counted(so_far.exploration.runs, "run"),
                              grouped(so_far.exploration.pruned),
                              counted(std::ssize(so_far.tally.findings), "finding")));
  });
  if (const auto& failure = outcome.failure) {
    raise_failure(*failure, fmt::format("in run {} of the search; repeat: {}", failure->task + 1,
                                        explore_command_for(result.path, options)));
  }

  Exploration& exploration = result.exploration.emplace(std::move(outcome.exploration));
  exploration.settings = options.play;
  exploration.settings.set_rates(runner.options().faults);
  const bool unmet = std::ranges::any_of(outcome.tally.statistics.sometimes,
                                         [](const auto& sometimes) { return !sometimes.second; });
  if (!exploration.is_complete() && (unmet || !result.expect.empty()))
    result.notes.emplace_back(
        "the search is incomplete, so it cannot tell whether a goal is never reached or an expected finding "
        "is missing");
  if (exploration.is_complete() && options.play.interrupts != Interrupts{} &&
      exploration.reach.interruptions == 0) {
    result.notes.emplace_back(
        "nothing was interrupted: the scenario must start a transition or a restart, and --interrupt "
        "transition "
        "also needs a level that has a `next`");
  }
  return std::move(outcome.tally);
}

std::string explore_command_for(const std::string& path, const CampaignOptions& options) {
  const ExploreBounds &bounds = options.explore.value(), defaults;
  std::vector<std::string> words;
  const auto add = [&words](bool given, const char* option, const auto& value) {
    if (given) words.insert(words.end(), {option, fmt::to_string(value)});
  };
  add(options.runs.has_value(), "--runs", options.runs.value_or(0));
  add(options.time.has_value(), "--time",
      fmt::format("{}ms", std::chrono::ceil<std::chrono::milliseconds>(options.time.value_or(0s)).count()));
  add(bounds.depth != defaults.depth, "--depth", bounds.depth);
  add(bounds.width != defaults.width, "--width", bounds.width);
  add(bounds.max_faults != defaults.max_faults, "--max-faults", bounds.max_faults);
  if (!options.play.shuffle) words.emplace_back("--no-shuffle");
  if (!bounds.prune) words.emplace_back("--no-prune");
  if (bounds.allow_incomplete) words.emplace_back("--allow-incomplete");
  return command_for("explore", path, words, options.play);
}

}  // namespace levelsim
