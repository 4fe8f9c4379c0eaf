// The benchmarks that take in whole processes: campaigns with their workers, and peak memory.

#include <benchmark/benchmark.h>
#include <malloc.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sim/script/scenario_file.h"
#include "sim/search/campaign.h"
#include "sim/search/scenario_runner.h"
#include "workload.h"

namespace levelsim::speed {
namespace {

// Does the work in a process of its own, which tells whether all went well. Adds the CPU time of that process
// and its workers as `cpu_s`, and the peak resident memory of the largest of them as `peak_MB`.
void measure_apart(benchmark::State& state, const std::function<bool()>& work) {
  malloc_trim(0);  // or it would start with all that earlier benchmarks have freed
  for ([[maybe_unused]] auto iteration : state) {
    const pid_t child = fork();
    if (child == 0) _exit(work() ? 0 : 1);
    int status = 0;
    rusage usage{};
    if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0) {
      return state.SkipWithError("the work failed");
    }
    const auto seconds = [](timeval time) {
      return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    };
    state.counters["cpu_s"] = seconds(usage.ru_utime) + seconds(usage.ru_stime);
    state.counters["peak_MB"] = static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
  }
}

bool plays_through(const std::string& path, std::int64_t runs, int jobs) {
  const ScenarioRunner runner(read_scenario(path), {});
  const CampaignOutcome outcome = run_campaign(runner, {.runs = runs, .pool = {.jobs = jobs}});
  return !outcome.failure && outcome.tally.statistics.runs == runs;
}

void short_runs(benchmark::State& state) {
  constexpr std::int64_t runs = 20'000;
  const auto jobs = static_cast<int>(state.range());
  measure_apart(state, [&] { return plays_through(SPEED_SCENARIOS "/short.lua", runs, jobs); });
  state.counters["runs_per_s"] = {runs, benchmark::Counter::kIsRate};
}

void load_100000_scenes(benchmark::State& state) {
  const Workload workload({.columns = 400, .rows = 250});
  measure_apart(state, [&] { return read_scenario(workload.world()).setup->world.scenes.size() == 100'000; });
}

// One run, so that nothing is freed by its ending.
void soak(benchmark::State& state) {
  const Workload workload({.hours = static_cast<int>(state.range())});
  measure_apart(state, [&] { return plays_through(workload.scenario(), 1, 1); });
}

void once_by_the_wall_clock(benchmark::internal::Benchmark* registered) {
  registered->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);
}

BENCHMARK(short_runs)->ArgName("jobs")->Arg(1)->Arg(2)->Apply(once_by_the_wall_clock);
BENCHMARK(load_100000_scenes)->Apply(once_by_the_wall_clock);
BENCHMARK(soak)->ArgName("hours")->Arg(100)->Arg(1000)->Apply(once_by_the_wall_clock);

}  // namespace
}  // namespace levelsim::speed
