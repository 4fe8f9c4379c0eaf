#include "sim/search/scenario_runner.h"

#include <gmock/gmock.h>

#include "sim/model/random_choices.h"
#include "sim/script/scenario_file.h"
#include "tests/support/scratch.h"

namespace levelsim {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class RunWithFaults : public testing::Test {
 protected:
  // Plays a transition whose first phase `door` hears with that handler, and in which the fault always
  // strikes.
  std::vector<std::string> findings(const std::string& handler, Fault fault) {
    folder_.write("world.yaml", R"(format: 1
start: one
platform: {frame: {rate: 50}, disk: {latency: 10ms}, costs: {object: 1us}}
flow: {timeout: 20s}
scenes:
  a: {bounds: {min: [0, 0], max: [20, 20]}}
  b: {bounds: {min: [0, 0], max: [20, 20]}}
levels:
  one: {scene: a, next: [two]}
  two: {scene: b}
)");
    const std::string path = folder_.write(
        "s.lua",
        "return { world = 'world.yaml', run = function(sim) sim:participant('door', { ['transition.pre'] = "
        "function(t) " +
            handler + " end }) sim:wait_ready() sim:transition('two') sim:wait_ready() end }");
    RunOptions options;
    options.faults[fault] = Chance::of(1);
    RandomChoices choices(1);
    run_result = ScenarioRunner(read_scenario(path), options).run(choices).run_result;
    std::vector<std::string> found;
    found.reserve(run_result.findings.size());
    for (const Finding& finding : run_result.findings)
      found.push_back(std::string(name_of(finding.kind)) + " " + finding.subject +
                      (finding.injected ? " injected" : ""));
    return found;
  }

  RunResult run_result;

 private:
  Scratch folder_;
};

TEST_F(RunWithFaults, AFaultExcusesATimeoutThatItCaused) {
  EXPECT_THAT(findings("t:done()", Fault::silent), IsEmpty());
  EXPECT_EQ(run_result.excused.size(), 1);
}

TEST_F(RunWithFaults, AFaultDoesNotExcuseATimeoutThatComesWithoutIt) {
  EXPECT_THAT(findings("sim:wait_until(function() return false end)", Fault::disk_stall),
              ElementsAre("timeout door"));
  EXPECT_THAT(findings("", Fault::silent), ElementsAre("timeout door"));
}

TEST_F(RunWithFaults, OnlyAFaultThatCouldStrikeHadAnOpportunity) {
  findings("t:done()", Fault::late);
  EXPECT_TRUE(run_result.opportunities[Fault::late]);
  findings("t:done()", Fault::packet_loss);
  EXPECT_FALSE(run_result.opportunities[Fault::packet_loss]);
}

class RunOfAScript : public testing::Test {
 protected:
  RunOutcome outcome_of(const std::string& body, const RunExtras& extras = {}) {
    const std::string path = folder_.write("s.lua", "return { world = '" LEVELSIM_ROOT
                                                    "/scenarios/drivers/road.yaml', run = function(sim) " +
                                                        body + " end }");
    RandomChoices choices(1);
    return ScenarioRunner(read_scenario(path), {}).run(choices, extras);
  }

 private:
  Scratch folder_;
};

TEST_F(RunOfAScript, ItsInstructionsAreWork) {
  const std::string busy = "for _ = 1, 1000000 do end";
  EXPECT_GE(outcome_of(busy).work - outcome_of("").work, work_of_instructions(999'000));
  EXPECT_EQ(outcome_of(busy).work, outcome_of(busy).work);
}

TEST_F(RunOfAScript, StoppedEarlyItHasOnlyTheFindingsUpToThen) {
  const std::string body = "sim:check(false, 'early') sim:wait('9s') sim:check(false, 'late')";
  const RunOutcome stopped = outcome_of(body, {.until = Time(5s)});
  EXPECT_TRUE(stopped.is_partial);
  EXPECT_EQ(std::ranges::count(stopped.run_result.findings, "early", &Finding::subject), 1);
  EXPECT_EQ(std::ranges::count(stopped.run_result.findings, "late", &Finding::subject), 0);
  EXPECT_FALSE(outcome_of(body, {.until = Time(1h)}).is_partial);
}

}  // namespace
}  // namespace levelsim
