#include "sim/result/shard_set.h"

#include <fmt/format.h>

#include "sim/model/input_error.h"
#include "sim/model/text.h"

namespace levelsim {
namespace {

// What the shards of one campaign agree on: the name of each thing, and its value.
using Traits = std::vector<std::pair<std::string_view, std::string>>;

std::string expectation_text(const ScenarioResult& scenario) {
  std::string text;
  for (const FindingKind kind : scenario.expect)
    text += fmt::format("{}{}", text.empty() ? "" : " ", name_of(kind));
  return text;
}

std::string baseline_text(const ScenarioResult& scenario) {
  if (!scenario.baseline) return "";
  std::string text = "known:";
  for (const FindingIdentity& known : scenario.baseline->accepted)
    text += fmt::format(" {} ({}){}", name_of(known.kind), known.subject,
                        known.is_warning ? " as a warning" : "");
  return text;
}

Traits traits_of(const ScenarioResult& scenario) {
  const CampaignRecord campaign = scenario.campaign.value_or(CampaignRecord{});
  return {{"name", scenario.name},
          {"version of levelsim", campaign.version},
          {"command", campaign.command},
          {"platform", scenario.platform},
          {"first seed", std::to_string(scenario.first_seed)},
          {"number of runs", campaign.runs ? std::to_string(*campaign.runs) : ""},
          {"--time", campaign.time ? to_text(*campaign.time) : ""},
          {"set of options", campaign.options},
          {"hash of its input files", campaign.inputs},
          {"baseline", baseline_text(scenario)},
          // The record implies the rest, but older files have no record.
          {"search", scenario.worst ? "worst" : (scenario.steered ? "steered" : "plain seeds")},
          {"--strict", scenario.strict ? "on" : ""},
          {"frame budget", to_text(scenario.budget)},
          {"memory ceiling", scenario.memory_ceiling ? to_text(*scenario.memory_ceiling) : ""},
          {"expect", expectation_text(scenario)}};
}

void check_same_campaign(const ShardResults& shard, const ShardResults& first) {
  const auto refuse = [&](std::string_view what, std::string_view here, std::string_view there) {
    throw InputError(
        {shard.file},
        fmt::format("this shard is of another campaign: {} is {:.200} here, but {:.200} in {}", what,
                    here.empty() ? "none" : here, there.empty() ? "none" : there, first.file));
  };
  const Results &ours = shard.results, &theirs = first.results;
  if (ours.shard.count != theirs.shard.count)
    refuse("the number of shards", std::to_string(ours.shard.count), std::to_string(theirs.shard.count));
  if (ours.scenarios.size() != theirs.scenarios.size())
    refuse("the number of scenarios", std::to_string(ours.scenarios.size()),
           std::to_string(theirs.scenarios.size()));
  for (std::size_t i = 0; i < ours.scenarios.size(); ++i) {
    const Traits here = traits_of(ours.scenarios[i]), there = traits_of(theirs.scenarios[i]);
    for (std::size_t j = 0; j < here.size(); ++j) {
      if (here[j] != there[j])
        refuse(fmt::format("for '{}', the {}", theirs.scenarios[i].label(), here[j].first), here[j].second,
               there[j].second);
    }
  }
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
    for (const ShardResults& shard : shards) runs += shard.results.scenarios[i].statistics.runs;
    ++i;
    const auto& campaign = scenario.campaign;
    if (!campaign || campaign->time || runs == campaign->runs.value_or(runs)) continue;
    throw InputError({"merge"}, fmt::format("the shards hold {} runs of '{}', but the campaign has {}", runs,
                                            scenario.label(), *campaign->runs));
  }
}

}  // namespace

void check_shard_set(std::span<const ShardResults> shards) {
  if (shards.empty()) throw InputError({"merge"}, "there is no results file to merge");
  for (const ShardResults& shard : shards) {
    check_same_campaign(shard, shards.front());
    if (shard.results.is_interrupted())
      throw InputError({shard.file}, "this shard was interrupted, so runs are missing; run it again");
  }
  check_each_once(shards);
  if (shards.size() > 1) check_run_counts(shards);
}

}  // namespace levelsim
