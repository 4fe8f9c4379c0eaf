#include "bench/scoreboard/score.h"

#include <algorithm>

#include "sim/search/shrink/shrink.h"

namespace levelsim::scoreboard {

std::optional<std::int64_t> median_of(std::vector<std::int64_t> values, std::int64_t count) {
  if (count / 2 >= std::ssize(values)) return std::nullopt;
  std::sort(values.begin(), values.end());
  return values[static_cast<std::size_t>(count / 2)];
}

Score score(const Bug& bug, Strategy strategy, std::int64_t campaigns, const HuntLimits& limits) {
  constexpr std::uint64_t seeds_apart = 1'000'000;
  const ScenarioRunner broken = broken_twin(bug);
  std::vector<std::int64_t> runs, cpu, steps;
  for (std::int64_t campaign = 0; campaign < campaigns; ++campaign) {
    const std::uint64_t first_seed = 1 + static_cast<std::uint64_t>(campaign) * seeds_apart;
    const std::optional<Find> find = hunt(broken, bug, strategy, first_seed, limits);
    if (!find) continue;
    runs.push_back(find->runs);
    cpu.push_back(find->cpu.count());
    steps.push_back(shrink(broken, find->example).run.steps);
  }
  const std::optional<std::int64_t> median_cpu = median_of(cpu, campaigns);
  return {.campaigns = campaigns,
          .found = std::ssize(runs),
          .runs = median_of(runs, campaigns),
          .cpu = median_cpu ? std::optional(Duration(*median_cpu)) : std::nullopt,
          .steps = median_of(steps, std::ssize(steps))};
}

}  // namespace levelsim::scoreboard
