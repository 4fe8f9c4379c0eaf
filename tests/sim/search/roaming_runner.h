#pragma once

#include "sim/script/scenario_file.h"
#include "sim/search/scenario_runner.h"
#include "tests/support/scratch.h"

namespace levelsim {

// Plays `body` as a scenario's `run`, in two levels and with a door that starts locked.
inline ScenarioRunner runner_in_two_levels(const Scratch& folder, const std::string& body,
                                           const FaultRates& faults = {}) {
  folder.write("world.yaml", R"(format: 1
start: hall
platform: {frame: {rate: 30, base: 10ms}, disk: {latency: 10ms, bandwidth: 100MB/s}}
players: {speed: 10, look: 3}
checks: {thrash: {loads: 1000}}
scenes:
  hall_main: {bounds: {min: [0, 0], max: [60, 20]}, size: 10MB}
  yard_main: {bounds: {min: [0, 0], max: [60, 20]}, size: 30MB}
  film: {size: 5MB}
volumes:
  door: {scenes: [film], box: {min: [0, 0], max: [60, 20]}, enabled: false}
levels:
  hall: {scene: hall_main, next: [yard]}
  yard: {scene: yard_main, next: [hall]}
)");
  const std::string script = "return { world = 'world.yaml', run = function(sim) " + body + " end }";
  return {read_scenario(folder.write("s.lua", script).string(), {}), {.faults = faults}};
}

}  // namespace levelsim
