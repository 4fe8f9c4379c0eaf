// What long runs cost, played as a campaign plays it: every check on, and the statistics, the
// digest and the choices kept. Reading the files is not counted.

#include <benchmark/benchmark.h>

#include "sim/model/random_choices.h"
#include "sim/runtime/roam/roam.h"
#include "sim/script/scenario_file.h"
#include "sim/search/scenario_runner.h"
#include "workload.h"

namespace levelsim::speed {
namespace {

struct Counted {
  double loads = 0, messages = 0, events = 0;
};

// In a pass of its own, so that counting is not timed.
Counted count_first_runs(const Runner& runner, std::uint64_t runs) {
  Counted counted;
  const EventObserver count = [&](const Event& event, const Names& /*names*/) {
    counted.loads += std::holds_alternative<ev::LoadRequested>(event.what) ? 1 : 0;
    counted.messages += std::holds_alternative<ev::Sent>(event.what) ? 1 : 0;
    ++counted.events;
  };
  for (std::uint64_t seed = 1; seed <= runs; ++seed) {
    RandomChoices choices(seed);
    runner.run(choices, {.observer = count});
  }
  return counted;
}

void an_hour(benchmark::State& state, const Workload::Size& size, bool skip_idle_frames = true) {
  const ScenarioRunner runner(read_scenario(Workload(size).scenario()),
                              {.skip_idle_frames = skip_idle_frames});
  std::uint64_t seed = 0;
  std::chrono::duration<double> simulated{};
  for ([[maybe_unused]] auto iteration : state) {
    RandomChoices choices(++seed);
    simulated += runner.run(choices).run_result.simulated;
  }
  state.counters["simulated_s_per_cpu_s"] = {simulated.count(), benchmark::Counter::kIsRate};
  state.counters["loads_per_hour"] = count_first_runs(runner, 5).loads / 5;
}

// Ten minutes of walks, restarts and transitions, with every player but the host's on a machine of its own.
void machines(benchmark::State& state) {
  Scenario scenario = read_scenario(SPEED_SCENARIOS "/short.lua");
  scenario.make_script = [players = static_cast<int>(state.range())] {
    return make_roaming_script({.players = players,
                                .actions = {RoamAction::walk, RoamAction::restart, RoamAction::transition},
                                .remote = players - 1});
  };
  const ScenarioRunner runner(std::move(scenario), {});
  std::uint64_t seed = 0;
  for ([[maybe_unused]] auto iteration : state) {
    RandomChoices choices(++seed);
    runner.run(choices);
  }
  const Counted counted = count_first_runs(runner, seed);
  const auto seconds_each = benchmark::Counter::kIsRate | benchmark::Counter::kInvert;
  state.counters["messages"] = {counted.messages, benchmark::Counter::kAvgIterations};
  state.counters["per_message"] = {counted.messages, seconds_each};
  state.counters["per_event"] = {counted.events, seconds_each};
}

BENCHMARK(machines)->Arg(4)->Arg(16)->Arg(64)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(an_hour, 100_scenes, {})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(an_hour, 10000_scenes, {.columns = 100, .rows = 100})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(an_hour, 64_players, {.players = 64})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(an_hour, no_skip, {}, false)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace levelsim::speed
