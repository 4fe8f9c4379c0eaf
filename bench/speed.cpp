// Simulated seconds per CPU second, with every check on and the statistics and digest kept.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "sim/check/judge.h"
#include "sim/input/world_file.h"
#include "sim/model/random_choices.h"
#include "sim/play/roam.h"

namespace levelsim {
namespace {

// Scenes of 100 m with volumes 40 m larger, a read of 210 ms, and 2,000 objects at 200 a frame.
WorldFile grid_world(int side) {
  std::string scenes, volumes;
  for (int y = 0; y < side * 100; y += 100) {
    for (int x = 0; x < side * 100; x += 100) {
      scenes += fmt::format(
          "  s{0}_{1}: {{bounds: {{min: [{0}, {1}], max: [{2}, {3}]}}, size: 20MB, objects: 2000}}\n", x, y,
          x + 100, y + 100);
      volumes +=
          fmt::format("  v{0}_{1}: {{scenes: [s{0}_{1}], box: {{min: [{2}, {3}], max: [{4}, {5}]}}}}\n", x, y,
                      x - 40, y - 40, x + 140, y + 140);
    }
  }
  return parse_world(R"(format: 1
start: s0_0
platform:
  frame: {rate: 60, base: 10ms}
  disk: {latency: 10ms, bandwidth: 100MB/s}
  costs: {object: 10us}
streaming: {activation: {per_frame: 200}, teardown: all_at_once, unload: {after: 2s}}
players: {speed: 8}
scenes:
)" + scenes + "volumes:\n" +
                         volumes,
                     "grid.yaml");
}

class LoadCounter final : public EventSink {
 public:
  explicit LoadCounter(EventSink& next) : next_(next) {}

  void on(const Event& event) override {
    loads_ += std::holds_alternative<ev::LoadRequested>(event.what) ? 1 : 0;
    next_.on(event);
  }
  double loads() const { return loads_; }

 private:
  EventSink& next_;
  double loads_ = 0;
};

void four_players_walk_for_an_hour(benchmark::State& state, bool skip_idle_frames) {
  const Setup setup(grid_world(10));
  std::uint64_t seed = 0;
  double seconds = 0, loads = 0;
  for ([[maybe_unused]] auto iteration : state) {
    RandomChoices choices(++seed);
    Names names;
    Judge judge(setup, names);
    LoadCounter counter(judge);
    play(setup, *make_roaming_script({4, 1h, {RoamAction::walk}}), choices, names, counter,
         {.skip_idle_frames = skip_idle_frames});
    seconds += std::chrono::duration<double>(judge.take_verdict().simulated).count();
    loads += counter.loads();
  }
  state.counters["simulated_s_per_cpu_s"] = benchmark::Counter(seconds, benchmark::Counter::kIsRate);
  state.counters["loads_per_hour"] = benchmark::Counter(loads, benchmark::Counter::kAvgIterations);
}

BENCHMARK_CAPTURE(four_players_walk_for_an_hour, skipping, true)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(four_players_walk_for_an_hour, stepping, false)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace levelsim
