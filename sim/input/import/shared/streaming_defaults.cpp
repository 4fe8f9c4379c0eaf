#include "sim/input/import/shared/streaming_defaults.h"

#include <fmt/core.h>

#include <map>
#include <numeric>

#include "sim/input/platform_file.h"

namespace levelsim {
namespace {

double as_seconds(Duration time) { return std::chrono::duration<double>(time).count(); }

// To read a scene, and to activate it with 4 ms of each frame.
double seconds_to_bring_up(Bytes size, const Counts& counts, const Platform& platform) {
  const Costs& costs = platform.costs;
  const Duration work = (costs.object + costs.load + costs.disable + costs.destroy) * counts.objects +
                        costs.script * counts.scripts + costs.collider * counts.colliders +
                        costs.body * counts.bodies;
  return static_cast<double>(size.count) /
             static_cast<double>(platform.disk.bandwidth.value_or(1000_MB).count) +
         as_seconds(work) * as_seconds(platform.frame.budget()) / as_seconds(4ms);
}

// Crossing one scene gains a player up to two steps, by a corner. In that time the scenes that come into
// range must be up, and four players may each bring in a heavy one.
int steps_needed(const ImportedWorld& world, const Platform& platform) {
  constexpr std::size_t players = 4, most_steps = 1000;
  std::map<std::string_view, Bytes> asset_sizes;
  for (const ImportedAsset& asset : world.assets) asset_sizes.emplace(asset.name, asset.size);
  std::vector<double> waits;
  double narrowest = infinity;
  std::size_t most_neighbours = 0;
  for (const ImportedScene& scene : world.scenes) {
    if (!scene.bounds || scene.neighbours.empty()) continue;
    Bytes size = scene.size;
    for (const std::string& asset : scene.assets) size += asset_sizes.at(asset);
    waits.push_back(seconds_to_bring_up(size, scene.counts, platform));
    narrowest = std::min(
        {narrowest, scene.bounds->max.x - scene.bounds->min.x, scene.bounds->max.y - scene.bounds->min.y});
    most_neighbours = std::max(most_neighbours, scene.neighbours.size());
  }
  std::ranges::sort(waits, std::greater());
  const double enough_for_all = static_cast<double>(std::clamp<std::size_t>(waits.size(), 2, most_steps));
  waits.resize(std::min(waits.size(), std::max(players, most_neighbours)));
  const double crossings = std::accumulate(waits.begin(), waits.end(), 0.0) * world.speed / narrowest;
  return static_cast<int>(std::clamp(2 * std::ceil(crossings), 2.0, enough_for_all));
}

}  // namespace

void choose_streaming_defaults(ImportedWorld& world) {
  const Platform platform = read_platform("sata_ssd", {world.entry});
  Bytes total;
  for (const ImportedScene& scene : world.scenes) total += scene.memory.value_or(scene.size);
  for (const ImportedAsset& asset : world.assets) total += asset.memory.value_or(asset.size);
  world.has_memory_ceiling = total <= platform.memory.value_or(total);
  world.streaming_steps = steps_needed(world, platform);
  world.assumptions.push_back(
      {"platform", fmt::format("a PC with a SATA SSD{}, whose costs are estimates",
                               world.has_memory_ceiling ? "" : " and no limit on memory")});
  world.assumptions.push_back(
      {"streaming", fmt::format("scenes within {} steps of a player are active, and activation is sliced",
                                world.streaming_steps)});
}

}  // namespace levelsim
