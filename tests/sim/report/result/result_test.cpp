#include "sim/report/result/result.h"

#include <gmock/gmock.h>

namespace levelsim {
namespace {

using testing::ElementsAre;

Statistics run_with(std::uint64_t seed, Duration worst, Duration lead) {
  World world;
  const SceneId cave = world.scenes.add({.name = "cave"});
  RunResult run_result{.sometimes = {{"seed is 3", seed == 3}}, .digest = seed << 62U, .simulated = 2s};
  run_result.frames.histogram = {{1ms, 99}, {worst, 1}};
  run_result.frames.worst = {Time(1s), worst, {{cave, WorkKind::objects, 5, worst}}};
  run_result.least_lead = Lead{lead, cave};
  run_result.peak_memory = {static_cast<std::int64_t>(seed)};
  return statistics_of(run_result, seed, world);
}

TEST(Statistics, AddUpTheSameInAnyOrder) {
  const std::array runs{run_with(1, 5ms, 3s), run_with(2, 9ms, 1s), run_with(3, 9ms, 1s)};
  std::array order{0, 1, 2};
  do {
    Statistics all;
    for (const int index : order) all.add(runs.at(index));
    EXPECT_EQ(all.runs, 3);
    EXPECT_EQ(all.simulated, 6s);
    EXPECT_EQ(all.digest, std::uint64_t{2} << 62U);
    EXPECT_EQ(all.frames(), 300);
    EXPECT_EQ(all.peak_memory.count, 3);
    EXPECT_EQ(all.worst_frame->seed, 2);
    EXPECT_EQ(all.worst_frame->causes.at(0).scene, "cave");
    EXPECT_EQ(all.least_lead->seed, 2);
    EXPECT_TRUE(all.sometimes.at("seed is 3"));
  } while (std::ranges::next_permutation(order).found);
}

TEST(Statistics, PercentilesAreExact) {
  EXPECT_EQ(Statistics().frame_percentile(50), 0ms);
  const Statistics statistics{.frame_costs = {{1ms, 50}, {2ms, 48}, {3ms, 1}, {4ms, 1}}};
  EXPECT_EQ(statistics.frame_percentile(50), 1ms);
  EXPECT_EQ(statistics.frame_percentile(51), 2ms);
  EXPECT_EQ(statistics.frame_percentile(99), 3ms);
  EXPECT_EQ(statistics.frame_percentile(100), 4ms);
}

TEST(ScenarioResult, PassesOnlyWithEachExpectedKindAndNoOtherError) {
  const Finding lock{.kind = FindingKind::soft_lock}, hitch{.kind = FindingKind::hitch};
  const Finding estimate{.kind = FindingKind::hitch, .severity = Severity::warning};
  struct Case {
    std::vector<FindingKind> expect;
    std::vector<Finding> findings;
    bool strict;
    Status status;
  };
  const std::vector<Case> cases{
      {{}, {}, false, Status::passed},
      {{}, {lock}, false, Status::failed},
      {{}, {estimate}, false, Status::warned},
      {{}, {estimate}, true, Status::failed},
      {{lock.kind}, {}, false, Status::failed},
      {{lock.kind}, {lock, estimate}, false, Status::warned},
      {{lock.kind}, {lock, hitch}, false, Status::failed},
      {{lock.kind, hitch.kind}, {lock}, false, Status::failed},
      {{hitch.kind}, {estimate}, true, Status::passed},
  };
  for (const Case& each : cases) {
    ScenarioResult result{.expect = each.expect, .strict = each.strict};
    for (const Finding& finding : each.findings) {
      result.findings.push_back({.found = {finding}, .expected = result.expects(finding.kind)});
    }
    decide(result, "");
    EXPECT_EQ(result.status(), each.status) << "case " << &each - cases.data();
  }
}

TEST(ScenarioResult, AConditionThatNeverHeldIsUnreached) {
  ScenarioResult result{.expect = {FindingKind::leak}};
  result.statistics = {.runs = 7, .sometimes = {{"met", true}, {"never", false}}};
  decide(result, "again");
  ASSERT_EQ(result.findings.size(), 1);
  EXPECT_EQ(result.findings[0].found.finding.message, "'never' never held in 7 runs");
  EXPECT_EQ(result.findings[0].found.repeat, "again");
  EXPECT_THAT(result.missing, ElementsAre(FindingKind::leak));
}

// As "severity subject".
std::vector<std::string> unreached_after(const std::vector<RunResult>& runs,
                                         const std::vector<Fault>& asked = {}) {
  ScenarioResult result;
  for (const Fault fault : asked) result.faults_asked[fault] = true;
  for (const RunResult& run : runs) result.statistics.add(statistics_of(run, 1, World()));
  decide(result, "");
  std::vector<std::string> lines;
  lines.reserve(result.findings.size());
  for (const FindingResult& each : result.findings)
    lines.push_back(std::string(name_of(each.found.finding.severity)) + " " + each.found.finding.subject);
  return lines;
}

TEST(ScenarioResult, FaultsWithoutAnOpportunityAreUnreached) {
  RunResult reads;
  reads.opportunities[Fault::read_error] = true;
  EXPECT_THAT(unreached_after({{}, reads}, {Fault::silent, Fault::late}), ElementsAre("error faults"));
  EXPECT_THAT(unreached_after({{}, reads}, {Fault::silent, Fault::read_error}),
              ElementsAre("warning silent"));
  EXPECT_THAT(unreached_after({reads, {}}, {Fault::read_error}), ElementsAre());
}

TEST(ScenarioResult, AWaitThatEndedInNoRunWarnsUnlessAnErrorStoppedTheRun) {
  const RunResult open{.waits = {{"a.lua:2", {{"join", true}, {"wait", false}}}}};
  const RunResult ended{.waits = {{"a.lua:2", {{"wait", true}}}}};
  RunResult stuck = open, slow = open;
  stuck.findings = {{.kind = FindingKind::soft_lock}};
  slow.findings = {{.kind = FindingKind::hitch}};
  EXPECT_THAT(unreached_after({open, stuck}), ElementsAre("warning a.lua:2"));
  EXPECT_THAT(unreached_after({slow}), ElementsAre("warning a.lua:2"));
  EXPECT_THAT(unreached_after({open, ended, open}), ElementsAre());
  EXPECT_THAT(unreached_after({stuck}), ElementsAre());
}

TEST(Results, AnInterruptedScenarioNeitherPassesNorFails) {
  const Results results{.scenarios = {{}, {.interrupted = true}}};
  EXPECT_EQ(results.status(), Status::interrupted);
  EXPECT_EQ(results.count(Status::passed), 1);
  EXPECT_EQ(results.count(Status::failed), 0);
}

}  // namespace
}  // namespace levelsim
