#include <gmock/gmock.h>

#include "sim/report/json.h"
#include "sim/report/junit.h"
#include "sim/report/terminal.h"

namespace levelsim {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

ScenarioResult door_result(FindingKind kind = FindingKind::soft_lock, const std::string& subject = "lift") {
  const Finding found{kind, subject, Severity::error, "stuck late", "Report.", Time(90s)};
  const Finding shrunk{kind, subject, Severity::error, "stuck early", "Report.", Time(2s)};
  return {
      .name = "door",
      .budget = 20ms,
      .statistics = {.runs = 2000,
                     .simulated = 90s,
                     .digest = 0xabc,
                     .frame_costs = {{10ms, 98}, {15500ns, 2}},
                     .worst_frame = WorstFrame{15ms, 3, Time(1s), {{"cave", WorkKind::objects, 500, 5ms}}},
                     .peak_memory = 99_MB},
      .findings = {{.found = {found, 40, "run it"},
                    .shrunk = Occurrence{shrunk, 3, "replay it", "out/a.yaml"},
                    .count = 2,
                    .seed = 17}}};
}

TEST(Terminal, GivesTheFiguresAndThenWhatToDo) {
  EXPECT_EQ(scenario_summary(door_result(), {.name_width = 6}),
            "FAIL  door     2,000 runs      90 s simulated  worst frame   15 ms of 20 ms    peak 99 MB\n"
            "      error soft_lock (lift) in 2 of 2,000 runs\n"
            "        stuck early\n"
            "        Report.\n"
            "        shrunk to 3 steps: replay it\n"
            "        repeat as found: run it\n");
  EXPECT_THAT(scenario_summary(door_result(), {.colour = true}), HasSubstr("\x1b[31mFAIL\x1b[0m"));
  EXPECT_EQ(closing_summary({.scenarios = {door_result(), {}, {}}}, {}), "2 passed, 1 failed\n");
}

TEST(Terminal, DoesNotCallARunShrunkThatIsNoShorter) {
  ScenarioResult result = door_result();
  result.findings[0].found.steps = 3;
  EXPECT_THAT(scenario_summary(result, {}), HasSubstr("saved with 3 steps: replay it"));
}

TEST(Terminal, TellsAHitchAtItsWorst) {
  EXPECT_THAT(scenario_summary(door_result(FindingKind::hitch), {}), HasSubstr("stuck late"));
}

TEST(Terminal, KeepsExpectedFindingsBriefAndNamesMissingOnes) {
  ScenarioResult result = door_result();
  result.findings[0].expected = true;
  EXPECT_THAT(scenario_summary(result, {}),
              AllOf(HasSubstr("PASS"), HasSubstr("expected soft_lock"), Not(HasSubstr("run it"))));
  result.missing = {FindingKind::leak};
  EXPECT_THAT(scenario_summary(result, {}),
              AllOf(HasSubstr("FAIL"), HasSubstr("expected leak, which did not turn up")));
}

TEST(Terminal, ShowsOnlyTheFirstFewOfAKind) {
  ScenarioResult result = door_result();
  result.findings.resize(8, door_result().findings[0]);
  result.findings.push_back(door_result(FindingKind::leak).findings[0]);
  EXPECT_THAT(scenario_summary(result, {}),
              AllOf(HasSubstr("and 3 more of the kind soft_lock"), HasSubstr("leak (lift)")));
}

TEST(Junit, HasOneFailureForEachFailedScenarioAndAnErrorForAnInterruptedOne) {
  const std::string xml =
      junit_report({.scenarios = {door_result(), {.name = "fine"}, {.interrupted = true}}});
  EXPECT_THAT(xml, HasSubstr(R"(<testsuite name="levelsim" tests="3" failures="1" errors="1")"));
  EXPECT_THAT(xml, HasSubstr(R"(<failure type="soft_lock" message="stuck early">)"));
  EXPECT_THAT(xml, HasSubstr("name=\"fine\" time=\"0\">\n    </testcase>"));
  EXPECT_THAT(xml, HasSubstr("<error type=\"interrupted\""));
}

TEST(Json, DescribesTheShrunkRunAndKeepsFractionsOfAMicrosecond) {
  const std::string json = json_report({.scenarios = {door_result()}});
  for (const char* part :
       {R"("format": 1)", R"("passed": false)", R"("digest": "0000000000000abc")", R"("p50_us": 10000,)",
        R"("simulated_s": 90.0)", R"("seed": 17,)", R"("replay": "out/a.yaml")", R"("work": "objects")"}) {
    EXPECT_THAT(json, HasSubstr(part));
  }
  EXPECT_LT(json.find(R"("at_us": 2000000)"), json.find(R"("at_us": 90000000)"));
  EXPECT_THAT(json_report({.scenarios = {{.budget = 16'666'667ns}}}), HasSubstr(R"("budget_us": 16666.667)"));
}

TEST(AllReports, KeepAHostileNameAsText) {
  const Results results{.scenarios = {door_result(FindingKind::assertion, "</failure>\x1b[2J\xff\"")}};
  EXPECT_THAT(scenario_summary(results.scenarios[0], {}), HasSubstr(R"((</failure>\x1b[2J\xff"))"));
  EXPECT_THAT(junit_report(results), HasSubstr(R"((&lt;/failure&gt;\x1b[2J\xff&quot;))"));
  EXPECT_THAT(json_report(results), HasSubstr(R"("</failure>\u001b[2J\ufffd\"")"));
}

}  // namespace
}  // namespace levelsim
