#include "sim/report/result/comparison.h"

#include <gmock/gmock.h>

namespace levelsim {
namespace {

std::vector<ScenarioResult> scenarios_at(const std::vector<std::string>& paths) {
  std::vector<ScenarioResult> scenarios;
  scenarios.reserve(paths.size());
  for (const std::string& path : paths) scenarios.push_back({.path = path});
  return scenarios;
}

ScenarioResult with_a_leak(Severity severity) {
  return {.path = "s.lua", .findings = {{.found = {{FindingKind::leak, "cave", severity}}}}};
}

int regressions_between(const ScenarioResult& before, const ScenarioResult& after) {
  return compare_results({.scenarios = {before}}, {.scenarios = {after}}, {}).regressions();
}

TEST(Matching, FoldersOnlyTellNamesakesApart) {
  const auto earlier =
      scenarios_at({"./a/walk.lua", "b/walk.lua", "old/door.lua", "x/lift.lua", "y/lift.lua"});
  const auto now =
      scenarios_at({"/ci/c/walk.lua", "/ci/b/walk.lua", "/ci/a/walk.lua", "door.lua", "z/lift.lua"});
  EXPECT_EQ(match_scenarios(now, earlier, true),
            (std::vector<const ScenarioResult*>{nullptr, &earlier[1], earlier.data(), &earlier[2], nullptr}));
}

TEST(Comparison, AWarningThatBecomesAnErrorIsNewButNotTheReverse) {
  EXPECT_EQ(regressions_between(with_a_leak(Severity::warning), with_a_leak(Severity::error)), 1);
  EXPECT_EQ(regressions_between(with_a_leak(Severity::error), with_a_leak(Severity::warning)), 0);
  EXPECT_EQ(regressions_between({.path = "s.lua"}, with_a_leak(Severity::warning)), 1);
  EXPECT_EQ(regressions_between({.path = "other.lua"}, with_a_leak(Severity::error)), 1);
}

ScenarioResult late_in(std::int64_t count, std::int64_t runs, std::uint64_t first_seed = 1,
                       Duration by = 1s) {
  return {.path = "s.lua",
          .first_seed = first_seed,
          .statistics = {.runs = runs},
          .findings = {{.found = {{FindingKind::late_scene, "cave"}}, .count = count, .amount = by}}};
}

TEST(Comparison, AKnownFindingMayNotGrow) {
  EXPECT_EQ(regressions_between(late_in(3, 20), late_in(3, 20, 1, 1050ms)), 0);
  EXPECT_EQ(regressions_between(late_in(3, 20), late_in(3, 20, 1, 1060ms)), 1);
  EXPECT_EQ(regressions_between(late_in(3, 20, 1, 0s), late_in(3, 20, 1, 9s)), 0)
      << "no lateness was recorded";
}

TEST(Comparison, LatenessMayMoveByAFrame) {
  ScenarioResult after = late_in(3, 20, 1, 50ms);
  after.budget = 20ms;
  EXPECT_EQ(regressions_between(late_in(3, 20, 1, 30ms), after), 0);
  EXPECT_EQ(regressions_between(late_in(3, 20, 1, 29ms), after), 1);
}

TEST(Baseline, AKnownOutOfMemoryMayNotTakeMore) {
  const auto is_known_at = [](std::int64_t bytes) {
    ScenarioResult scenario{.findings = {{.found = {{FindingKind::out_of_memory, "cave"}}, .count = 1}}};
    scenario.statistics.peak_memory = Bytes{100};
    scenario.baseline = baseline_of(scenario, {});
    scenario.statistics.peak_memory = Bytes{bytes};
    mark_known(scenario);
    return scenario.findings[0].known;
  };
  EXPECT_TRUE(is_known_at(105));
  EXPECT_FALSE(is_known_at(106));
}

TEST(Comparison, AShareIsExactOnTheSameSeedsAndOtherwiseMustBeBeyondChance) {
  EXPECT_EQ(regressions_between(late_in(3, 20), late_in(5, 20)), 1);
  EXPECT_EQ(regressions_between(late_in(3, 20), late_in(9, 20, 500)), 0);
  EXPECT_EQ(regressions_between(late_in(3, 20), late_in(19, 20, 500)), 1);
  EXPECT_EQ(regressions_between(late_in(1, 20), late_in(2000, 10'000)), 0);
  EXPECT_EQ(regressions_between(late_in(1, 10'000), late_in(1, 1, 77)), 0);
  EXPECT_EQ(regressions_between(late_in(100, 1000), late_in(400, 2000)), 1);
  EXPECT_EQ(regressions_between(late_in(500'000, 1'000'000), late_in(1'040'000, 2'000'000)), 0)
      << "tolerated";
  ScenarioResult steered = late_in(250, 500);
  steered.steered = true;
  EXPECT_EQ(regressions_between(late_in(10, 500), steered), 0);
}

TEST(Comparison, TransitionsRemoteMachinesAndExpectationsCount) {
  ScenarioResult before{.path = "s.lua", .statistics = {.longest_transition = 2s}};
  before.statistics.machines["bo"].peak_memory = 100_MB;
  ScenarioResult slower = before, fuller = before, unmet = before;
  slower.statistics.longest_transition = 2100ms;
  EXPECT_EQ(regressions_between(before, slower), 0);
  slower.statistics.longest_transition += 1ns;
  fuller.statistics.machines["bo"].peak_memory = 106_MB;
  unmet.missing = {FindingKind::leak};
  for (const ScenarioResult& after : {slower, fuller, unmet}) {
    EXPECT_EQ(regressions_between(before, after), 1);
    EXPECT_EQ(regressions_between(after, after), 0);
  }
}

TEST(Comparison, AmongSeveralPlatformsEachIsHeldAgainstItself) {
  const auto on = [](const char* platform, Bytes peak) {
    return ScenarioResult{.name = "s",
                          .path = "s.lua",
                          .platform = platform,
                          .statistics = {.peak_memory = peak},
                          .among_platforms = true};
  };
  const Comparison comparison = compare_results({.scenarios = {on("ps4", 9_MB), on("ps5", 1_MB)}},
                                                {.scenarios = {on("switch", 5_MB), on("ps4", 9_MB)}}, {});
  EXPECT_EQ(comparison.regressions(), 0);
  EXPECT_EQ(comparison.dropped, std::vector<std::string>{"s on ps5"});
}

}  // namespace
}  // namespace levelsim
