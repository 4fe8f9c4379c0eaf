#include "sim/input/import/shared/streaming_defaults.h"

#include <fmt/core.h>

#include <map>
#include <numeric>
#include <utility>

#include "sim/input/platform_file.h"

namespace levelsim {
namespace {

double as_seconds(Duration time) { return std::chrono::duration<double>(time).count(); }

constexpr std::size_t roaming_players = 4;

double seconds_to_bring_up(Bytes size, const Counts& counts, const Platform& platform, Duration budget) {
  const Costs& costs = platform.costs;
  const Duration work = (costs.object + costs.load + costs.disable + costs.destroy) * counts.objects +
                        costs.script * counts.scripts + costs.collider * counts.colliders +
                        costs.body * counts.bodies;
  return static_cast<double>(size.count) /
             static_cast<double>(platform.disk.bandwidth.value_or(1000_MB).count) +
         as_seconds(work) * as_seconds(platform.frame.budget()) / as_seconds(budget);
}

// How many scenes lie exactly so many steps from the one with the most neighbours.
std::size_t ring_at(int steps, const ImportedWorld& world) {
  std::map<std::string_view, const ImportedScene*> unseen;
  for (const ImportedScene& scene : world.scenes) unseen.emplace(scene.name, &scene);
  std::vector ring{&*std::ranges::max_element(
      world.scenes, {}, [](const ImportedScene& scene) { return scene.neighbours.size(); })};
  unseen.erase(ring.front()->name);
  for (int step = 0; step < steps; ++step) {
    for (const ImportedScene* scene : std::exchange(ring, {})) {
      for (const std::string& name : scene->neighbours) {
        if (const auto taken = unseen.extract(name)) ring.push_back(taken.mapped());
      }
    }
  }
  return ring.size();
}

// Nothing if loading cannot keep up at any distance.
std::optional<int> steps_needed(const ImportedWorld& world, const Platform& platform, int steps_for_all) {
  std::map<std::string_view, Bytes> asset_sizes;
  for (const ImportedAsset& asset : world.assets) asset_sizes.emplace(asset.name, asset.size);
  std::vector<double> waits;
  double narrowest = infinity, own_waits = 0;
  std::size_t most_neighbours = 0;
  for (const ImportedScene& scene : world.scenes) {
    if (!scene.bounds || scene.neighbours.empty()) continue;
    Bytes size = scene.size;
    for (const std::string& asset : scene.assets) size += asset_sizes.at(asset);
    waits.push_back(seconds_to_bring_up(size, scene.counts, platform, world.activation_budget));
    own_waits += seconds_to_bring_up(scene.size, scene.counts, platform, world.activation_budget);
    narrowest = std::min(
        {narrowest, scene.bounds->max.x - scene.bounds->min.x, scene.bounds->max.y - scene.bounds->min.y});
    most_neighbours = std::max(most_neighbours, scene.neighbours.size());
  }
  if (waits.empty()) return 2;
  const double crossing = narrowest / world.speed, usual_wait = own_waits / static_cast<double>(waits.size());
  // Crossing one scene gains a player up to two steps, by a corner. The heaviest scenes may come into range
  // at once.
  std::ranges::sort(waits, std::greater());
  waits.resize(std::min(waits.size(), std::max(roaming_players, most_neighbours)));
  const double crossings = std::ceil(std::accumulate(waits.begin(), waits.end(), 0.0) / crossing);
  const int steps = static_cast<int>(std::clamp(2 * crossings, 2.0, static_cast<double>(steps_for_all)));
  // Each step of each player brings in about half of the outermost ring.
  if (static_cast<double>(roaming_players * ring_at(steps, world)) / 2 * usual_wait > crossing)
    return std::nullopt;
  return steps;
}

}  // namespace

void choose_streaming_defaults(ImportedWorld& world) {
  const Platform platform = read_platform("sata_ssd", {world.entry});
  Bytes total;
  for (const ImportedScene& scene : world.scenes) total += scene.memory.value_or(scene.size);
  for (const ImportedAsset& asset : world.assets) total += asset.memory.value_or(asset.size);
  world.has_memory_ceiling = total <= platform.memory.value_or(total);
  world.assumptions.push_back(
      {"platform", fmt::format("a PC with a SATA SSD{}, whose costs are estimates",
                               world.has_memory_ceiling ? "" : " and no limit on memory")});
  // Unreal's loader takes 5 ms of a frame by itself.
  if (world.engine.starts_with("unreal")) world.activation_budget = 2ms;
  constexpr std::size_t most_steps = 1000;  // that a world file takes
  const int steps_for_all = static_cast<int>(std::clamp<std::size_t>(world.scenes.size(), 2, most_steps));
  const std::optional<int> steps = steps_needed(world, platform, steps_for_all);
  world.streaming_steps = steps.value_or(steps_for_all);
  world.assumptions.push_back(
      {"streaming",
       steps ? fmt::format("scenes within {} steps of a player are active, and activation is sliced", *steps)
             : "every scene is active, since on this platform loading could not keep up with four players"});
}

}  // namespace levelsim
