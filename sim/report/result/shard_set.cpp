#include "sim/report/result/merge.h"

#include <fmt/format.h>

#include "sim/base/input_error.h"
#include "sim/base/text.h"

namespace levelsim {
namespace {

// What the shards of one campaign agree on: the name of each thing, and its value.
using Traits = std::vector<std::pair<std::string_view, std::string>>;

std::string baseline_text(const ScenarioResult& scenario) {
  if (!scenario.baseline) return "";
  std::string text = "known:";
  for (const auto& [known, count, amount, memory] : scenario.baseline->accepted)
    text += fmt::format(" {} ({}){} in {} runs, {} ns, {} B;", name_of(known.kind), known.subject,
                        known.is_warning ? " as a warning" : "", count, amount.count(), memory.count);
  return text;
}

std::string tolerance_text(const ScenarioResult& scenario) {
  if (!scenario.baseline) return "";
  std::string text;
  for (const Figure figure : all_of<Figure>()) {
    const Tolerance& tolerance = scenario.baseline->tolerances[figure];
    text += fmt::format("{}{}={}%+{}", text.empty() ? "" : ",", name_of(figure), tolerance.percent,
                        tolerance.amount);
  }
  return text;
}

Traits traits_of(const ScenarioResult& scenario) {
  const CampaignRecord& campaign = scenario.campaign.value();
  return {{"version of levelsim", campaign.version},
          {"command", campaign.command},
          {"platform", scenario.platform},
          {"first seed", std::to_string(scenario.first_seed)},
          {"number of runs", campaign.runs ? std::to_string(*campaign.runs) : ""},
          {"--time", campaign.time ? to_text(*campaign.time) : ""},
          {"set of options", campaign.options},
          {"hash of its input files", campaign.inputs},
          {"baseline", baseline_text(scenario)},
          {"--tolerance", tolerance_text(scenario)},
          {"search", scenario.worst ? "worst" : (scenario.steered ? "steered" : "plain seeds")}};
}

void expect_same(const std::string& what, const ShardResults& shard, std::string_view here,
                 const ShardResults& other, std::string_view there) {
  if (here == there) return;
  throw InputError(
      {shard.file},
      fmt::format("this shard was not run like the others: {} is {:.200} here, but {:.200} in {}", what,
                  here.empty() ? "none" : here, there.empty() ? "none" : there, other.file));
}

// A shard in which the scenario had a mistake has no runs of it to compare.
void check_same_scenario(std::span<const ShardResults> shards, std::size_t index) {
  const ShardResults* first = nullptr;
  std::map<std::string, std::pair<const ShardResults*, std::string>> run_inputs;
  const ScenarioResult& named = shards.front().results.scenarios[index];
  const std::string lead = "for '" + named.label() + "', the ";
  for (const ShardResults& shard : shards) {
    const ScenarioResult& scenario = shard.results.scenarios[index];
    expect_same(lead + "name", shard, scenario.name, shards.front(), named.name);
    if (!scenario.error.empty()) continue;
    if (!scenario.campaign)
      throw InputError({shard.file}, "these results do not come from a command that takes --shard");
    if (first == nullptr) first = &shard;
    const Traits here = traits_of(scenario), there = traits_of(first->results.scenarios[index]);
    for (std::size_t i = 0; i < here.size(); ++i)
      expect_same(lead + std::string(here[i].first), shard, here[i].second, *first, there[i].second);
    for (const auto& [path, hash] : scenario.campaign->run_inputs) {
      const auto& [reader, earlier] = run_inputs.try_emplace(path, &shard, hash).first->second;
      expect_same(fmt::format("{}hash of {}", lead, path), shard, hash, *reader, earlier);
    }
  }
}

void check_same_campaign(std::span<const ShardResults> shards) {
  const ShardResults& first = shards.front();
  for (const ShardResults& shard : shards) {
    expect_same("the number of shards", shard, std::to_string(shard.results.shard.count), first,
                std::to_string(first.results.shard.count));
    expect_same("the number of scenarios", shard, std::to_string(shard.results.scenarios.size()), first,
                std::to_string(first.results.scenarios.size()));
  }
  for (std::size_t i = 0; i < first.results.scenarios.size(); ++i) check_same_scenario(shards, i);
}

void check_each_once(std::span<const ShardResults> shards) {
  const int count = shards.front().results.shard.count;
  std::map<int, std::string> files;
  for (const ShardResults& shard : shards) {
    const auto [first, is_new] = files.emplace(shard.results.shard.index, shard.file);
    if (!is_new)
      throw InputError({shard.file}, fmt::format("shard {}/{} is repeated: {} has it too", first->first,
                                                 count, first->second));
  }
  std::vector<std::string> missing;
  for (int index = 1; index <= count; ++index) {
    if (!files.contains(index)) missing.push_back(fmt::format("{}/{}", index, count));
  }
  if (missing.empty()) return;
  throw InputError({"merge"}, fmt::format("{} {} {} missing", missing.size() == 1 ? "shard" : "shards",
                                          fmt::join(missing, ", "), missing.size() == 1 ? "is" : "are"));
}

void check_run_counts(std::span<const ShardResults> shards) {
  for (std::size_t i = 0; const ScenarioResult& scenario : shards.front().results.scenarios) {
    std::int64_t runs = 0;
    bool has_mistake = false;
    for (const ShardResults& shard : shards) {
      runs += shard.results.scenarios[i].statistics.runs;
      has_mistake |= !shard.results.scenarios[i].error.empty();
    }
    ++i;
    const auto& campaign = scenario.campaign;
    if (has_mistake || !campaign || campaign->time || runs == campaign->runs.value_or(runs)) continue;
    throw InputError({"merge"}, fmt::format("the shards hold {} runs of '{}', but the campaign has {}", runs,
                                            scenario.label(), *campaign->runs));
  }
}

}  // namespace

void check_shard_set(std::span<const ShardResults> shards) {
  if (shards.empty()) throw InputError({"merge"}, "there is no results file to merge");
  if (shards.size() > 1) check_same_campaign(shards);
  for (const ShardResults& shard : shards) {
    if (shard.results.is_interrupted())
      throw InputError({shard.file}, "this shard was interrupted, so runs are missing; run it again");
  }
  check_each_once(shards);
  if (shards.size() > 1) check_run_counts(shards);
}

}  // namespace levelsim
