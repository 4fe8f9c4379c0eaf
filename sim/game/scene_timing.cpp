#include "sim/game/scene_timing.h"

#include <fmt/format.h>

#include <set>

#include "sim/base/input_error.h"

namespace levelsim::game {
namespace {

class SceneTimer {
 public:
  explicit SceneTimer(const Game& game) : game_(game) {}

  std::optional<SceneMeasurement> time_once(const std::string& file) {
    if (!engine_) start();
    try {
      engine_->send({0, {{Order::Kind::measure, file}}});
      return engine_->receive().answer.measured;
    } catch (const EngineFailure&) {
      engine_.reset();
      return std::nullopt;
    }
  }

 private:
  void start() {
    engine_ =
        game_.engine->start({0, game_.platform.frame.rate, game_.platform.costs, game_.settings.player});
    try {
      engine_->receive();
    } catch (const EngineFailure& failure) {
      throw InputError("the game does not start: " + failure.text);
    }
  }

  const Game& game_;
  std::unique_ptr<EngineRun> engine_;
};

}  // namespace

SceneTimings time_scenes(const Game& game, const ProgressNote& progress) {
  // Whatever else the machine does only adds time, so the least counts. A scene's turns are spread out, so
  // that none finds the processor's caches as warm as a loop would leave them.
  constexpr int rounds = 7;
  std::map<std::string, SceneMeasurement> best;
  std::set<std::string> failed;
  SceneTimer timer(game);
  for (int round = 1; round <= rounds; ++round) {
    for (const std::string& file : game.engine->scenes()) {
      if (failed.contains(file)) continue;
      if (progress) progress(fmt::format("timing the scenes, round {} of {}: {}", round, rounds, file));
      const std::optional<SceneMeasurement> once = timer.time_once(file);
      if (!once) {
        failed.insert(file);
        continue;
      }
      SceneCosts& least = best.try_emplace(file, *once).first->second.took;
      least = {std::min(least.load, once->took.load), std::min(least.add, once->took.add),
               std::min(least.free, once->took.free)};
    }
  }
  SceneTimings timings{.left_out = {failed.begin(), failed.end()}};
  for (auto& [file, measurement] : best) {
    measurement.counts.scene = file;
    if (!failed.contains(file)) timings.measured.push_back(measurement);
  }
  return timings;
}

}  // namespace levelsim::game
