#include "sim/app/campaign/playing.h"

#include <fmt/core.h>
#include <sched.h>

#include <algorithm>

#include "sim/app/options.h"
#include "sim/app/output/console.h"
#include "sim/base/escape.h"
#include "sim/base/input_error.h"
#include "sim/driver/foreign_driver.h"
#include "sim/game/engine.h"
#include "sim/game/game_scenario.h"

namespace levelsim {
namespace {

int usable_processors() {
  cpu_set_t allowed{};
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? std::clamp(CPU_COUNT(&allowed), 1, max_jobs)
                                                             : 1;
}

void refuse_options_for_worlds(const PlayOptions& options) {
  const std::pair<const char*, bool> all[] = {{"--driver", !options.driver.empty()},
                                              {"--save-dir", !options.save_dir.empty()},
                                              {"--players", options.roam.players.has_value()},
                                              {"--actions", !options.roam.actions.empty()}};
  for (const auto& [option, is_given] : all) {
    if (is_given) throw InputError({option}, "this is for a simulated world, and not for a real game");
  }
}

}  // namespace

Scenario open_scenario(const std::string& path, const PlayOptions& options) {
  ProgressLine line;
  const game::EngineOptions engine{options.engine, [&](std::string_view text) { line.show(text); }};
  Scenario scenario =
      path == options.game || game::is_project(path)
          ? game::roaming_game(path, options.overrides, engine)
          : read_scenario(path, options.overrides, game::lua_game_scenarios(options.game, engine));
  if (scenario.game) refuse_options_for_worlds(options);
  if (!scenario.game && !options.game.empty())
    throw InputError(
        {"--game"},
        path + " plays a simulated world; a scenario for a real game has `game` in place of `world`");
  return scenario;
}

void prepare_runs(const Scenario& scenario) {
  ProgressLine line;
  if (scenario.game)
    scenario.game->prepare(
        [&](std::string_view text) { line.show(scenario.name + ": " + std::string(text)); });
}

void attach_driver(Scenario& scenario, const RunSettings& settings) {
  // A slow driver is a finding, so it must be stopped before the watchdog stops a run that is played twice.
  scenario.driver_time = settings.watchdog_time() / 5 * 2;
  const std::string& path = settings.driver.empty() ? scenario.driver_path : settings.driver;
  if (scenario.driver || path.empty()) return;
  try {
    scenario.driver = load_driver(path);
  } catch (const InputError& error) {
    if (!settings.driver.empty()) throw;
    throw InputError(std::string(error.what()) + "\n  in the driver that " + scenario.path + " names");
  }
  const std::vector<std::string>& sources = scenario.driver->sources;
  scenario.sources.insert(scenario.sources.end(), sources.begin(), sources.end());
}

ScenarioRunner runner_for(Scenario scenario, const PlayOptions& options) {
  attach_driver(scenario, options);
  const FaultRates faults = options.rates_over(scenario.faults);
  return {std::move(scenario),
          {.faults = faults,
           .skip_idle_frames = !options.no_skip,
           .shuffle = options.shuffle,
           .save_folder = options.save_dir,
           .interrupts = options.interrupts,
           .roam = options.roam}};
}

PoolOptions pool_for(const PlayOptions& options) {
  return {.jobs = options.jobs.value_or(usable_processors()), .watchdog = options.watchdog_time()};
}

ScenarioResult result_for(const Scenario& scenario, const PlayOptions& options) {
  ScenarioResult result = result_in(*scenario.setup);
  result.name = scenario.name;
  result.path = scenario.path;
  result.expect = scenario.expect;
  result.strict = options.strict;
  return result;
}

std::vector<std::string> option_words(const PlayOptions& options) {
  std::vector<std::string> words;
  const auto add = [&words](const char* option, const std::string& value) {
    if (!value.empty()) words.insert(words.end(), {option, value});
  };
  add("--game", options.game);
  add("--driver", options.driver);
  add("--platform", options.overrides.platform);
  for (const std::string& setting : options.overrides.sets) add("--set", setting);
  add("--faults", faults_text(options.faults));
  if (options.roam.players) add("--players", std::to_string(*options.roam.players));
  std::string actions;
  for (const RoamAction action : options.roam.actions)
    actions += fmt::format("{}{}", actions.empty() ? "" : ",", name_of(action));
  add("--actions", actions);
  for (const std::string_view kind : names_in(options.interrupts)) add("--interrupt", std::string(kind));
  if (options.watchdog) add("--watchdog", wall_time_text(*options.watchdog));
  // Real files do not lose writes as the simulated ones do.
  add("--save-dir", options.save_dir);
  if (options.strict) words.emplace_back("--strict");
  return words;
}

std::string command_for(const std::string& verb, const std::string& path,
                        const std::vector<std::string>& more, const PlayOptions& options) {
  std::vector<std::string> words{options.program, verb};
  if (path != options.game) words.push_back(path.starts_with('-') ? "./" + path : path);
  words.insert(words.end(), more.begin(), more.end());
  for (std::string& word : option_words(options)) words.push_back(std::move(word));
  if (!options.engine.empty()) words.insert(words.end(), {"--engine", options.engine});
  return shell_command(words);
}

}  // namespace levelsim
