#include "sim/game/scene_timing.h"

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
  void stop() { engine_.reset(); }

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
  // A game meets a scene with cold caches and memory, which can double its cost. So one that is heavy enough
  // to matter is timed in a fresh engine each time.
  constexpr Duration heavy = 3ms;
  constexpr std::size_t tries = 3;
  if (game.engine->traits().is_model) {
    throw InputError({"--game"},
                     "a Unity project runs in a model of the engine, whose times say nothing about Unity's; "
                     "calibrate from a capture of the game itself");
  }
  SceneTimings timings;
  SceneTimer timer(game);
  for (const std::string& file : game.engine->scenes()) {
    if (progress) progress("timing " + file);
    std::optional<SceneMeasurement> once = timer.time_once(file);
    const bool is_heavy = once && once->took.add > heavy;
    std::vector<SceneCosts> times;
    while (once && times.size() < tries) {
      if (is_heavy) timer.stop();
      once = timer.time_once(file);
      if (once) times.push_back(once->took);
    }
    if (!once) {
      timings.left_out.push_back(file);
      continue;
    }
    for (const auto part : {&SceneCosts::load, &SceneCosts::add, &SceneCosts::free}) {
      std::ranges::sort(times, {}, part);
      once->took.*part = times[tries / 2].*part;
    }
    once->counts.scene = file;
    timings.measured.push_back(*once);
  }
  return timings;
}

}  // namespace levelsim::game
