#include "sim/report/result/result.h"

#include <gmock/gmock.h>

#include "sim/base/text_file.h"
#include "sim/report/result/merge.h"
#include "sim/report/writers.h"

namespace levelsim {
namespace {

// Written by version 0.2.0: levelsim run walk.lua --shard I/2
std::string released_shard(int index) {
  return LEVELSIM_ROOT "/tests/integration/released/shard_" + std::to_string(index) + ".json";
}

std::string refusal_of(const std::string& text) {
  try {
    parse_results(text, "r.json");
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

TEST(ResultFile, ReleasedShardsMergeToWhatThatVersionGaveWithoutShards) {
  const Results merged =
      merge_shards({{"1", read_results(released_shard(1))}, {"2", read_results(released_shard(2))}});
  const Results released = read_results(LEVELSIM_ROOT "/tests/integration/released/whole.json");
  const ScenarioResult &whole = merged.scenarios.at(0), &expected = released.scenarios.at(0);
  EXPECT_EQ(whole.statistics.runs, 12);
  EXPECT_EQ(whole.statistics.digest, expected.statistics.digest);
  EXPECT_EQ(whole.statistics.frame_costs, expected.statistics.frame_costs);
  EXPECT_EQ(whole.coverage.value().pairs_met, expected.coverage.value().pairs_met);
  EXPECT_EQ(whole.findings.size(), 3);
  EXPECT_EQ(whole.findings.at(0).amount, 60ms);
  EXPECT_EQ(whole.status(), Status::failed);
}

TEST(ResultFile, WhatIsWrittenIsReadBackExactly) {
  Results results = read_results(released_shard(1));
  ScenarioResult& scenario = results.scenarios.at(0);
  scenario.name = "洞窟 🙂 \"\n";
  scenario.budget = 16'666'667ns;
  scenario.not_applied = {FindingKind::leak};
  scenario.statistics.simulated = std::chrono::years(900) + 1us;
  scenario.statistics.least_lead = LeastLead{-1001ns, 9'000'000'000'000'000'001U, "cave"};
  scenario.statistics.machines["bo"] = {"ps4", 20ms, {{1ns, 2}}, 1, WorstFrame{1ns, 3}, 5_MB};
  scenario.findings.push_back(
      {.found = {.finding = {.peer = "bo"}, .log = "a.jsonl", .line = 7, .story = {{.text = "x"}}},
       .known = true});
  const std::string text = json_report(results);
  const Results again = parse_results(text, "r.json");
  EXPECT_EQ(json_report(again), text);
  EXPECT_EQ(again.scenarios.at(0).statistics.least_lead.value().time, -1001ns);
  EXPECT_EQ(again.scenarios.at(0).findings.back().found.finding.peer, "bo");
}

TEST(ResultFile, MistakesAreNamedWithTheirLines) {
  const std::string good = read_text_file(released_shard(1));
  struct Damage {
    std::string old_text, new_text, cause;
  };
  const std::vector<Damage> damages{
      {R"("format": 1)", R"("format": 2)", "format: 2 is newer"},
      {R"("index": 1)", R"("index": -1)", "index: "},
      {R"("runs": 6)", R"("runs": -1)", "runs: "},
      {R"("runs": 6)", R"("runs": 1e999)", "this is not valid JSON"},
      {R"("runs": 6)", R"("runs": NaN)", "this is not valid JSON"},
      {R"("runs": 6)", R"("runs": [])", "runs: expected"},
      {R"("digest": ")", R"("digest": "f)", "digest: expected a whole number of 64 bits"},
      {R"("kind": "hitch")", R"("kind": "hich")", "kind: unknown value"},
      {R"("notes": [])", R"("notes": )" + std::string(100'000, '['), "values are nested"},
  };
  for (const Damage& damage : damages) {
    const std::size_t at = good.find(damage.old_text);
    ASSERT_NE(at, std::string::npos) << damage.old_text;
    EXPECT_THAT(refusal_of(std::string(good).replace(at, damage.old_text.size(), damage.new_text)),
                testing::StartsWith("r.json:" + std::to_string(line_at(good, at)) + ": " + damage.cause));
  }
  EXPECT_THAT(refusal_of(std::string(good).insert(good.find(R"("histogram_ns": [)") + 17, "[1, 1],")),
              testing::HasSubstr("does not add up"));
  for (const char* other : {"", "7", "[]", R"({"scenes": []})", "format: 1"})
    EXPECT_NE(refusal_of(other), "(accepted)");
}

}  // namespace
}  // namespace levelsim
