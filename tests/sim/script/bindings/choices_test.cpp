#include "tests/sim/script/scripted.h"

namespace levelsim::script {
namespace {

TEST_F(Scripted, ChoicesFollowTheSeedAndCoverTheirRange) {
  const Scenario scenario = read_scenario(write_story(R"lua(
    for _ = 1, 40 do
      sim:sometimes(true, sim:int(-1, 0) .. sim:pick({"a", "b"}))
      sim:sometimes(sim:chance(0.5), "heads")
      sim:sometimes(sim:chance(0), "never")
    end
    sim:wait(math.random(1e6) .. "ms"))lua"));
  const RunResult run_result = judge(scenario, 1);
  const std::map<std::string, bool> seen{{"-1a", true}, {"-1b", true},   {"0a", true},
                                         {"0b", true},  {"heads", true}, {"never", false}};
  EXPECT_EQ(run_result.sometimes, seen);
  EXPECT_EQ(run_result.digest, judge(scenario, 1).digest);
  EXPECT_NE(run_result.simulated, judge(scenario, 2).simulated);
}

TEST_F(Scripted, AFailedCheckIsAFindingAndTheRunGoesOn) {
  const RunResult run_result = judge(read_scenario(write_story(R"(same(sim:check(0, "true enough"), true)
    same(sim:check(nil, "first"), false)
    sim:check(false, "second"))")));
  ASSERT_EQ(run_result.findings.size(), 2);
  EXPECT_EQ(run_result.findings[0].subject, "first");
  EXPECT_THAT(run_result.findings[0].message, testing::HasSubstr("s.lua:2"));
  EXPECT_THAT(run_result.findings[0].message, testing::Not(testing::HasSubstr(folder.path().string())));
}

}  // namespace
}  // namespace levelsim::script
