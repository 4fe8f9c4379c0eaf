#include "sim/command/playing.h"

#include <sched.h>

#include <algorithm>

#include "sim/command/option_values.h"
#include "sim/driver/foreign_driver.h"
#include "sim/model/input_error.h"
#include "sim/report/escape.h"

namespace levelsim {
namespace {

int usable_processors() {
  cpu_set_t allowed{};
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? std::clamp(CPU_COUNT(&allowed), 1, max_jobs)
                                                             : 1;
}

}  // namespace

void attach_driver(Scenario& scenario, const PlayOptions& options) {
  // A slow driver is a finding, so it must be stopped before the watchdog stops a run that is played twice.
  scenario.driver_time = options.watchdog / 5 * 2;
  const std::string& path = options.driver.empty() ? scenario.driver_path : options.driver;
  if (scenario.driver || path.empty()) return;
  try {
    scenario.driver = load_driver(path);
  } catch (const InputError& error) {
    if (!options.driver.empty()) throw;
    throw InputError(std::string(error.what()) + "\n  in the driver that " + scenario.path + " names");
  }
  const std::vector<std::string>& sources = scenario.driver->sources;
  scenario.sources.insert(scenario.sources.end(), sources.begin(), sources.end());
}

ScenarioRunner runner_for(Scenario scenario, FaultRates faults, const PlayOptions& options) {
  attach_driver(scenario, options);
  for (const Fault fault : all_of<Fault>()) faults[fault] = options.faults[fault].value_or(faults[fault]);
  return {std::move(scenario),
          {.faults = faults,
           .skip_idle_frames = !options.no_skip,
           .shuffle = options.shuffle,
           .save_folder = options.save_dir,
           .interrupts = options.interrupts}};
}

PoolOptions pool_for(const PlayOptions& options) {
  return {.jobs = options.jobs.value_or(usable_processors()), .watchdog = options.watchdog};
}

ScenarioResult result_for(const Scenario& scenario, const PlayOptions& options) {
  const Platform& platform = scenario.setup->platform;
  return {.name = scenario.name,
          .path = scenario.path,
          .platform = platform.name,
          .budget = platform.frame.budget(),
          .memory_ceiling = platform.memory,
          .expect = scenario.expect,
          .strict = options.strict};
}

std::string command_for(const std::string& verb, const std::string& path,
                        const std::vector<std::string>& more, const PlayOptions& options) {
  std::vector<std::string> words{options.program, verb, path.starts_with('-') ? "./" + path : path};
  words.insert(words.end(), more.begin(), more.end());
  const auto add = [&words](const char* option, const std::string& value) {
    if (!value.empty()) words.insert(words.end(), {option, value});
  };
  add("--driver", options.driver);
  add("--platform", options.overrides.platform);
  for (const std::string& setting : options.overrides.sets) add("--set", setting);
  add("--faults", faults_text(options.faults));
  if (options.strict) words.emplace_back("--strict");
  return shell_command(words);
}

}  // namespace levelsim
