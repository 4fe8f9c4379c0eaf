// Chooses the platform and the streaming settings of an imported world.

#include "sim/import/shared/importer.h"

#include <fmt/core.h>

#include <numeric>
#include <set>
#include <utility>

#include "sim/world/platform_file.h"
#include "sim/world/presets.h"
#include "sim/world/world_file.h"

namespace levelsim {
namespace {

double as_seconds(Duration time) { return std::chrono::duration<double>(time).count(); }

constexpr std::size_t roaming_players = 4;

double seconds_for(Bytes size, const Counts& counts, const Platform& platform, const Slicing& slicing) {
  const Duration budget = slicing.mode == Slicing::Mode::budget ? slicing.budget : platform.frame.budget();
  const Costs& costs = platform.costs;
  const Duration work = (costs.object + costs.load + costs.disable + costs.destroy) * counts.objects +
                        costs.script * counts.scripts + costs.collider * counts.colliders +
                        costs.body * counts.bodies;
  return static_cast<double>(size.count) /
             static_cast<double>(platform.disk.bandwidth.value_or(1000_MB).count) +
         as_seconds(work) * as_seconds(platform.frame.budget()) / as_seconds(budget);
}

Bytes size_with_assets(const Scene& scene, const World& world) {
  Bytes size = scene.size;
  for (const AssetId asset : scene.assets) size += world.assets[asset].size;
  return size;
}

// How many scenes lie exactly so many steps from the one with the most neighbours.
std::size_t ring_at(int steps, const World& world) {
  const auto hub =
      std::ranges::max_element(world.scenes, {}, [](const Scene& scene) { return scene.neighbours.size(); });
  std::vector ring{SceneId(static_cast<std::size_t>(hub - world.scenes.begin()))};
  std::set<SceneId> seen{ring.front()};
  for (int step = 0; step < steps; ++step) {
    for (const SceneId scene : std::exchange(ring, {})) {
      for (const SceneId neighbour : world.scenes[scene].neighbours) {
        if (seen.insert(neighbour).second) ring.push_back(neighbour);
      }
    }
  }
  return ring.size();
}

// Returns nothing if loading cannot keep up at any distance.
std::optional<int> steps_needed(const ImportedWorld& imported, int steps_for_all) {
  const Platform& platform = imported.platform;
  const Slicing& slicing = imported.world.streaming.activation;
  std::vector<double> waits;
  double narrowest = infinity, own_waits = 0;
  std::size_t most_neighbours = 0;
  for (const Scene& scene : imported.world.scenes) {
    if (!scene.bounds || scene.neighbours.empty()) continue;
    waits.push_back(seconds_for(size_with_assets(scene, imported.world), scene.counts, platform, slicing));
    own_waits += seconds_for(scene.size, scene.counts, platform, slicing);
    narrowest = std::min(
        {narrowest, scene.bounds->max.x - scene.bounds->min.x, scene.bounds->max.y - scene.bounds->min.y});
    most_neighbours = std::max(most_neighbours, scene.neighbours.size());
  }
  if (waits.empty()) return 2;
  const double crossing = narrowest / imported.players.speed,
               usual_wait = own_waits / static_cast<double>(waits.size());
  // Crossing one scene gains a player up to two steps, by a corner. The heaviest scenes may come into range
  // at once.
  std::ranges::sort(waits, std::greater());
  waits.resize(std::min(waits.size(), std::max(roaming_players, most_neighbours)));
  const double crossings = std::ceil(std::accumulate(waits.begin(), waits.end(), 0.0) / crossing);
  const int steps = static_cast<int>(std::clamp(2 * crossings, 2.0, static_cast<double>(steps_for_all)));
  // Each step of each player brings in about half of the outermost ring.
  if (static_cast<double>(roaming_players * ring_at(steps, imported.world)) / 2 * usual_wait > crossing)
    return std::nullopt;
  return steps;
}

}  // namespace

double seconds_to_bring_up(SceneId scene, const ImportedWorld& imported) {
  static const Platform platform = read_platform(std::string(default_platform), {});
  const World& world = imported.world;
  return seconds_for(size_with_assets(world.scenes[scene], world), world.scenes[scene].counts, platform,
                     world.streaming.activation);
}

void assume_hysteresis(ImportedWorld& imported) {
  imported.world.streaming.unload = {Hysteresis::Form::after, 10s};
  if (std::ranges::count(imported.assumptions, "unload", &Assumption::key) == 0)
    imported.assumptions.push_back({"unload", "10 s after a scene was last needed"});
}

void choose_streaming_defaults(ImportedWorld& imported) {
  World& world = imported.world;
  imported.platform = read_platform(std::string(default_platform), {imported.entry});
  Bytes total;
  for (const Scene& scene : world.scenes) total += scene.memory;
  for (const Asset& asset : world.assets) total += asset.memory;
  if (total > imported.platform.memory.value_or(total)) imported.platform.memory.reset();
  imported.assumptions.push_back(
      {"platform", fmt::format("a PC with a SATA SSD{}, whose costs are estimates",
                               imported.platform.memory ? "" : " and no limit on memory")});

  // The generic engine's sweep depends on the assets, which are known only here.
  if (world.engine.name == EngineRules().name) imported.use_engine(EngineRules().name);
  if (std::ranges::all_of(world.scenes, [](const Scene& scene) { return scene.neighbours.empty(); })) return;
  assume_hysteresis(imported);
  constexpr std::size_t most_steps = 1000;  // that a world file takes
  const int steps_for_all = static_cast<int>(std::clamp<std::size_t>(world.scenes.size(), 2, most_steps));
  const std::optional<int> steps = steps_needed(imported, steps_for_all);
  world.streaming.neighbours.load = world.streaming.neighbours.activate = steps.value_or(steps_for_all);
  imported.assumptions.push_back(
      {"streaming",
       steps ? fmt::format("scenes within {} steps of a player are active", *steps)
             : "every scene is active, since on this platform loading could not keep up with four players"});
}

}  // namespace levelsim
