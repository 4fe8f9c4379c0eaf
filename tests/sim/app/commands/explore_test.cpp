#include "tests/sim/app/commands/program.h"

namespace levelsim {
namespace {

using ExploreCommand = Program;

const char* const locks_in_one_order = R"(
  local order = ""
  local function signs(name)
    return function(ticket)
      sim:wait("100ms")
      order = order .. name
      return order == "cab" or ticket:done()
    end
  end
  for name in ("abc"):gmatch(".") do sim:participant(name, { ["restart.pre"] = signs(name) }) end
  sim:restart()
  sim:wait_ready())";

const char* const restarts_once = R"(
  sim:participant("door", { ["restart.pre"] = "100ms" })
  sim:wait_ready()
  sim:restart()
  sim:wait_ready())";

TEST_F(ExploreCommand, FindsAnOrderAndSavesAReplayThatRepeatsItWhateverTheJobs) {
  write_scenario("s.lua", locks_in_one_order);
  const auto result = scenario_of("levelsim explore s.lua --jobs 1", 1);
  EXPECT_EQ(result["explore"]["complete"], true);
  EXPECT_EQ(result["explore"]["runs"], 6);
  EXPECT_EQ(result["findings"][0]["count"], 1);
  EXPECT_EQ(scenario_of("levelsim explore s.lua --jobs 3", 1), result);
  for (const char* which : {"found", "shrunk"}) {
    const auto replayed = scenario_of(result["findings"][0][which]["repeat"], 1);
    EXPECT_EQ(replayed["findings"][0]["subject"], "b");
    EXPECT_TRUE(replayed["notes"].empty()) << replayed["notes"];
  }
  EXPECT_EQ(scenario_of("levelsim explore s.lua --no-shuffle", 0)["explore"]["runs"], 1);
}

TEST_F(ExploreCommand, InterruptsAndInjectsOnlyOnRequestAndReplaysBoth) {
  write_scenario("s.lua", restarts_once);
  const std::string command = "levelsim explore s.lua --set flow.overlap=drop";
  EXPECT_THAT(shell(command).out, testing::HasSubstr("complete within these bounds: 1 run"));
  for (const auto& [option, kind] :
       {std::pair(" --interrupt restart", "lost_request"), std::pair(" --faults silent=0.1", "soft_lock")}) {
    const auto replayed = scenario_of(scenario_of(command + option, 1)["findings"][0]["repeat"], 1);
    EXPECT_EQ(replayed["findings"][0]["kind"], kind);
    EXPECT_TRUE(replayed["notes"].empty()) << replayed["notes"];
  }
  EXPECT_EQ(shell(command + " --faults silent=0.1 --max-faults 0").status, 0);
  EXPECT_GT(scenario_of(command + " --interrupt save,power_cut", 0)["explore"]["interruptions"], 10);
}

TEST_F(ExploreCommand, SaysWhichBoundLeftItIncompleteAndThenDecidesNoAbsence) {
  write_scenario("s.lua", "local n = sim:int(0, 3) * 4 + sim:int(0, 3) sim:sometimes(n == 9, 'nine')");
  for (const auto& [option, words] :
       {std::pair("--runs 6", "stopped at --runs 6, with 2 choices not fully tried"),
        std::pair("--time 1us", "stopped at --time"), std::pair("--depth 1", "raise --depth"),
        std::pair("--width 3", "raise --width")}) {
    const Finished finished = shell(std::string("levelsim explore s.lua --json - ") + option);
    EXPECT_EQ(finished.status, 1) << option;
    EXPECT_EQ(scenario_of(std::string("levelsim explore s.lua --allow-incomplete ") + option, 0)["status"],
              "warned");
    EXPECT_THAT(finished.err, testing::HasSubstr(words));
    EXPECT_THAT(finished.out, testing::HasSubstr("\"complete\": false"));
  }
  EXPECT_EQ(scenario_of("levelsim explore s.lua --runs 16", 0)["explore"]["complete"], true);
  write_scenario("s.lua", "sim:sometimes(sim:int(0, 3) == 9, 'nine')");
  EXPECT_EQ(scenario_of("levelsim explore s.lua", 1)["findings"][0]["kind"], "unreached");
}

TEST_F(ExploreCommand, StopsOnASignalAndSaysHowFarItGot) {
  write_scenario("s.lua", "for _ = 1, 50 do sim:int(1, 9) end");
  const auto result =
      scenario_of("timeout --preserve-status -s INT 0.5 levelsim explore s.lua --time 1h", 130);
  EXPECT_EQ(result["interrupted"], true);
  EXPECT_EQ(result["explore"]["complete"], false);
  EXPECT_EQ(result["explore"]["ended"], "interrupted");
}

TEST_F(ExploreCommand, RefusesBadInput) {
  write_scenario("s.lua", "if sim:int(1, 3) == 3 then error('boom') end");
  for (const auto& [option, words] :
       {std::pair("--interrupt restrat", "did you mean"), std::pair("--interrupt transition", "has no level"),
        std::pair("--width 1", "--width"),
        std::pair("--depth 5", "in run 3 of the search; repeat: levelsim explore s.lua --depth 5")}) {
    const Finished finished = shell(std::string("levelsim explore s.lua ") + option);
    EXPECT_EQ(finished.status, 2) << option;
    EXPECT_THAT(finished.err, testing::HasSubstr(words));
  }
}

}  // namespace
}  // namespace levelsim
