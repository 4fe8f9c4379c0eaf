// The prices of objects, from the scenes of a real game that the engine was timed over.

#include <fmt/format.h>

#include <numeric>

#include "sim/base/text.h"
#include "sim/base/unit_text.h"
#include "sim/calibrate/calibration.h"
#include "sim/calibrate/costs/least_squares.h"

namespace levelsim {
namespace {

// The last stands for what any scene costs, however small.
std::array<double, 5> scene_factors(const Additions& counts) {
  return {static_cast<double>(counts.objects), static_cast<double>(counts.scripts),
          static_cast<double>(counts.colliders), static_cast<double>(counts.bodies), 1};
}

double nanoseconds_of(Duration time) { return static_cast<double>(time.count()); }

// By relative error, so that one scene with a heavy script does not set the price of every object.
std::vector<double> adding_prices(std::span<const SceneMeasurement> scenes,
                                  const SceneMeasurement* left_out) {
  logs::LeastSquares problem(5);
  for (const SceneMeasurement& scene : scenes) {
    const double time = std::max(nanoseconds_of(scene.took.add), 1000.0);
    if (&scene != left_out) problem.add(scene_factors(scene.counts), time, 1 / (time * time));
  }
  return problem.solve().unknowns;
}

// The median, since a few scenes with large assets would swamp a mean.
Duration price_per_object(std::span<const SceneMeasurement> scenes, Duration SceneCosts::*part) {
  std::vector<Duration> prices;
  for (const SceneMeasurement& scene : scenes)
    prices.push_back(scene.took.*part / std::max<std::int64_t>(scene.counts.objects, 1));
  std::ranges::sort(prices);
  return prices[prices.size() / 2];
}

}  // namespace

void fit_scenes(Calibration& calibration) {
  const std::vector<SceneMeasurement>& scenes = calibration.scenes;
  const std::string basis = "fitted to " + counted(std::ssize(scenes), "scene");
  const auto set = [&](const char* key, Duration price) {
    calibration.set({"costs", key, exact_text(std::min(price, Costs::max_cost)), basis});
  };
  const std::vector<double> prices = adding_prices(scenes, nullptr);
  for (std::size_t i = 0; const char* key : {"object", "script", "collider", "body"})
    set(key, Duration(std::llround(prices[i++])));
  set("destroy", price_per_object(scenes, &SceneCosts::free));
  set("load", price_per_object(scenes, &SceneCosts::load));

  constexpr std::size_t fewest_to_test = 6;
  if (scenes.size() < fewest_to_test) return;
  std::vector<double> errors;
  for (const SceneMeasurement& scene : scenes) {
    const std::vector<double> others = adding_prices(scenes, &scene);
    const std::array<double, 5> factors = scene_factors(scene.counts);
    errors.push_back(relative_error(std::inner_product(factors.begin(), factors.end(), others.begin(), 0.0),
                                    nanoseconds_of(scene.took.add)));
  }
  std::ranges::sort(errors);
  calibration.held_out.push_back({"costs",
                                  "median time to add a scene that was left out, by its counts alone",
                                  errors[errors.size() / 2]});
}

}  // namespace levelsim
