#include "sim/command/explore.h"

#include <fmt/format.h>

#include "sim/command/output/console.h"
#include "sim/command/playing.h"
#include "sim/model/input_error.h"
#include "sim/model/text.h"
#include "sim/report/wording.h"

namespace levelsim {

void parse_interrupts(std::string_view text, Interrupts& interrupts) {
  const std::size_t comma = text.find(',');
  const std::string_view name = text.substr(0, comma);
  const std::optional<Interrupt> kind = enum_named<Interrupt>(name);
  if (!kind) {
    std::string hint = suggestion(name, names_of<Interrupt>);
    if (hint.empty()) hint = fmt::format("; choose from: {}", fmt::join(names_of<Interrupt>, ", "));
    throw InputError({"--interrupt"}, fmt::format("unknown interruption '{}'{}", name, hint));
  }
  interrupts[*kind] = true;
  if (comma != std::string_view::npos) parse_interrupts(text.substr(comma + 1), interrupts);
}

void check_explorable(const Scenario& scenario, const CampaignOptions& options) {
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

  const Exploration& exploration = result.exploration.emplace(std::move(outcome.exploration));
  const bool unmet = std::ranges::any_of(outcome.tally.statistics.sometimes,
                                         [](const auto& sometimes) { return !sometimes.second; });
  if (!exploration.is_complete() && (unmet || !result.expect.empty()))
    result.notes.emplace_back("only a complete search decides `unreached` and a missing `expect`");
  if (exploration.is_complete() && exploration.interrupts != Interrupts{} &&
      exploration.reach.interruptions == 0) {
    result.notes.emplace_back(
        "nothing was interrupted: that takes a transition or a restart, and to interrupt with a transition, "
        "a level that has a `next`");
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
  for (const std::string_view kind : names_in(options.play.interrupts)) add(true, "--interrupt", kind);
  if (!options.play.shuffle) words.emplace_back("--no-shuffle");
  if (!bounds.prune) words.emplace_back("--no-prune");
  return command_for("explore", path, words, options.play);
}

}  // namespace levelsim
