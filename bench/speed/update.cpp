// What core costs a game in each frame of an hour, with 10,000 scenes and four moving players.

#include <benchmark/benchmark.h>

#include "game.h"

namespace levelsim::speed {
namespace {

// Each figure includes one reading of the clock. Nothing else runs between updates, so the caches are warm.
void core_update(benchmark::State& state, Game::Moves moves) {
  Game game(100, moves);
  std::vector<double> microseconds;
  microseconds.reserve(static_cast<std::size_t>(state.max_iterations));
  for ([[maybe_unused]] auto iteration : state) {
    const auto start = std::chrono::steady_clock::now();
    game.update();
    const std::chrono::duration<double, std::micro> taken = std::chrono::steady_clock::now() - start;
    microseconds.push_back(taken.count());
    game.play();
  }
  std::ranges::sort(microseconds);
  state.counters["median_us"] = microseconds[microseconds.size() / 2];
  state.counters["p99.9_us"] = microseconds[microseconds.size() * 999 / 1000];
  state.counters["loads"] = static_cast<double>(game.loads());
}

constexpr int frames_in_an_hour = 60 * 3600;
BENCHMARK_CAPTURE(core_update, moves_each_frame, Game::Moves::each_frame)->Iterations(frames_in_an_hour);
BENCHMARK_CAPTURE(core_update, whole_legs, Game::Moves::whole_legs)->Iterations(frames_in_an_hour);

}  // namespace
}  // namespace levelsim::speed
