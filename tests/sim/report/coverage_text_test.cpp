#include "sim/report/wording.h"

#include <gmock/gmock.h>

namespace levelsim {
namespace {

ScenarioResult partly_covered() {
  CoverageResult coverage{.rows = {{"walk"}, {"late", true}}, .pairs_met = 2, .pairs_possible = 5};
  coverage.rows[0].runs[circumstance_of(Phase::ready)] = 1200;
  coverage.rows[0].runs[circumstance_of(SceneState::active)] = 7;
  coverage.rows[0].runs[circumstance_of(Phase::restart_pre)] = 0;
  coverage.rows[1].runs[circumstance_of(Phase::restart_pre)] = 0;
  coverage.rows[1].runs[circumstance_of(SceneState::active)] = 0;
  coverage.landmarks[Landmark::scene] = {9, {"a", "b\n", "c", "d", "e"}};
  coverage.landmarks[Landmark::level] = {1, {}};
  return {.statistics = {.sometimes = {{"held", true}, {"deep", false}}}, .coverage = coverage};
}

TEST(CoverageText, TheSummaryIsCutOffAfterAFewNames) {
  EXPECT_THAT(coverage_lines(partly_covered(), CoverageDetail::summary),
              testing::ElementsAre("reached: 4 of 9 scenes, 1 of 1 level",
                                   "never reached: scenes a, b\\n, c and 2 more; fault late; goal 'deep'",
                                   "tried: 2 of 5 combinations of an action or fault with a phase or a "
                                   "scene's state; not tried, for example: walk during restart.pre"));
  EXPECT_THAT(coverage_lines(partly_covered(), CoverageDetail::none), testing::IsEmpty());
}

TEST(CoverageText, TheTablesHaveEveryNameAndEveryPossiblePair) {
  std::string text;
  for (const std::string& line : coverage_lines(partly_covered(), CoverageDetail::tables))
    text += line + "\n";
  EXPECT_EQ(text, R"(reached: 4 of 9 scenes, 1 of 1 level
never reached: scenes a, b\n, c, d, e
never reached: fault late
never reached: goal 'deep'
tried: 2 of 5 combinations of an action or fault with a phase or a scene's state; not tried, for example: walk during restart.pre

                      restart.
runs by phase  ready       pre
walk           1,200         0
fault late         -         0

runs by scene state  active
walk                      7
fault late                0

)");
}

}  // namespace
}  // namespace levelsim
