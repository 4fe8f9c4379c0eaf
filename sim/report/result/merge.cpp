#include "sim/report/result/merge.h"

#include <algorithm>

namespace levelsim {
namespace {

template <class Item>
void add_missing(std::vector<Item>& items, const std::vector<Item>& others) {
  for (const Item& other : others) {
    if (std::ranges::find(items, other) == items.end()) items.push_back(other);
  }
}

// The example is the one that a single campaign picks: the costliest hitch, and then the lowest run.
std::vector<FindingResult> merged_findings(std::span<const ScenarioResult> parts) {
  std::map<FindingIdentity, FindingResult> groups;
  for (const ScenarioResult& part : parts) {
    for (const FindingResult& result : part.findings) {
      const auto [place, is_new] = groups.emplace(identity_of(result.found.finding), result);
      if (is_new) continue;
      FindingResult& kept = place->second;
      const std::int64_t count = kept.count + result.count;
      const Duration amount = std::max(kept.amount, result.amount);
      const bool by_cost = kept.found.finding.kind == FindingKind::hitch && kept.amount != result.amount;
      if (by_cost ? result.amount > kept.amount : result.run < kept.run) kept = result;
      kept.count = count;
      kept.amount = amount;
    }
  }
  std::vector<FindingResult> findings;
  findings.reserve(groups.size());
  for (auto& [identity, result] : groups) findings.push_back(std::move(result));
  return findings;
}

// The bound rests on what the runs did, so it comes from a shard whose runs did as much as all together.
WorstResult merged_bound(std::span<const ScenarioResult> parts) {
  int players = 0;
  bool holds_scenes = false;
  for (const ScenarioResult& part : parts) {
    players = std::max(players, part.worst->players);
    holds_scenes |= part.worst->holds_scenes;
  }
  const WorstResult* highest = nullptr;
  for (const ScenarioResult& part : parts) {
    const WorstResult& worst = *part.worst;
    if (worst.players != players || worst.holds_scenes != holds_scenes) continue;
    if (highest == nullptr || worst.bound > highest->bound) highest = &worst;
  }
  if (highest != nullptr) return *highest;
  return {.reason =
              "no one shard had both the most players and a call of sim:need; use more runs or fewer shards",
          .players = players,
          .holds_scenes = holds_scenes};
}

WorstResult merged_worst(std::span<const ScenarioResult> parts, const Statistics& whole) {
  WorstResult merged = merged_bound(parts);
  merged.memory_seed.reset();
  for (const ScenarioResult& part : parts) {
    const Statistics& own = part.statistics;
    const WorstResult& worst = *part.worst;
    if (own.worst_frame && own.worst_frame->seed == whole.worst_frame->seed) {
      merged.frame = worst.frame;
      merged.frame_replay = worst.frame_replay;
    }
    if (own.least_lead && own.least_lead->seed == whole.least_lead->seed)
      merged.lead_replay = worst.lead_replay;
    if (own.runs > 0 && own.peak_memory == whole.peak_memory &&
        (!merged.memory_seed || worst.memory_seed < merged.memory_seed)) {
      merged.memory_seed = worst.memory_seed;
      merged.memory_replay = worst.memory_replay;
    }
  }
  return merged;
}

ScenarioResult merged_scenario(std::span<const ScenarioResult> parts) {
  for (const ScenarioResult& part : parts) {
    if (!part.error.empty()) return part;
  }
  ScenarioResult whole = parts.front();
  CampaignRecord& campaign = whole.campaign.value();
  for (const ScenarioResult& part : parts.subspan(1)) {
    whole.statistics.add(part.statistics);
    if (whole.coverage && part.coverage) whole.coverage = merge_coverage(*whole.coverage, *part.coverage);
    add_missing(whole.saved_replays, part.saved_replays);
    add_missing(whole.notes, part.notes);
    add_missing(whole.not_applied, part.not_applied);
    const auto& run_inputs = part.campaign.value().run_inputs;
    campaign.run_inputs.insert(run_inputs.begin(), run_inputs.end());
  }
  std::ranges::sort(whole.not_applied);
  whole.findings = merged_findings(parts);
  if (whole.worst) whole.worst = merged_worst(parts, whole.statistics);
  decide(whole, campaign.repeat);
  return whole;
}

}  // namespace

Results merge_shards(std::vector<ShardResults> shards) {
  check_shard_set(shards);
  if (shards.size() == 1) return std::move(shards.front().results);
  std::ranges::sort(shards, {}, [](const ShardResults& shard) { return shard.results.shard.index; });
  Results whole{.unused_worlds = shards.front().results.unused_worlds};
  for (std::size_t i = 0; i < shards.front().results.scenarios.size(); ++i) {
    std::vector<ScenarioResult> parts;
    parts.reserve(shards.size());
    for (ShardResults& shard : shards) parts.push_back(std::move(shard.results.scenarios[i]));
    whole.scenarios.push_back(merged_scenario(parts));
  }
  return whole;
}

}  // namespace levelsim
