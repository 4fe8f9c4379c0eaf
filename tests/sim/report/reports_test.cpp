#include <gmock/gmock.h>

#include "sim/report/page/page.h"
#include "sim/report/writers.h"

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
            "FAIL  door     2,000 runs      90 s simulated  worst frame 15 ms (budget 20 ms)       peak "
            "memory 99 MB\n"
            "      error soft_lock (lift) in 2 of 2,000 runs\n"
            "        stuck early\n"
            "        Report.\n"
            "        shrunk to 3 steps: replay it\n"
            "        repeat the whole run: run it\n");
  EXPECT_THAT(scenario_summary(door_result(), {.colour = true}), HasSubstr("\x1b[31mFAIL\x1b[0m"));
  EXPECT_EQ(closing_summary({.scenarios = {door_result(), {}, {}}}, {}), "2 passed, 1 failed\n");
}

TEST(Terminal, SaysByHowMuchAFrameIsOverIfThatWouldNotShow) {
  EXPECT_EQ(cost_text(16'690us, 16'667us), "16.7 ms (23 us over budget)");
  EXPECT_EQ(cost_text(16'660us, 16'667us), "16.7 ms (budget 16.7 ms)");
}

TEST(Reports, SayThatALayoutIsAssumedAndHowLongLoadsTook) {
  ScenarioResult result{.name = "town", .load_time_limit = 5s, .engine = "unity", .layout_assumed = true};
  result.statistics.load_times = {{"inn", 1s}, {"keep", 3s}};
  const Results read = parse_results(json_report({.scenarios = {result}}), "results.json");
  for (const std::string& report :
       {scenario_summary(read.scenarios.at(0), {}), junit_report(read), html_report(read)}) {
    EXPECT_THAT(report, AllOf(HasSubstr("layout is assumed"), HasSubstr("fuzz --game"),
                              HasSubstr("at most 3 s for keep, 1 s for inn (limit 5 s)")));
  }
  result.engine = "unreal5";
  EXPECT_THAT(scenario_summary(result, {}), AllOf(HasSubstr("(assumed layout)\n"), Not(HasSubstr("--game"))));
}

TEST(Reports, ListADoubtfulFindingApartAndNeverFailOnIt) {
  ScenarioResult result = door_result(FindingKind::soft_lock, "a");
  result.strict = true;
  result.findings[0].found.finding.rests_on = "NavMesh";
  const Results read = parse_results(json_report({.scenarios = {result}}), "results.json");
  EXPECT_EQ(read.status(), Status::warned);
  EXPECT_EQ(compare_results({.scenarios = {{.name = "door"}}}, read, {}).scenarios.at(0).new_findings.size(),
            0);
  result.findings.push_back(door_result(FindingKind::soft_lock, "b").findings[0]);
  for (const std::string& report : {scenario_summary(result, {}), markdown_report({.scenarios = {result}})})
    EXPECT_THAT(report, testing::ContainsRegex("lock..?.?b.*so they fail nothing.*lock..?.?a"));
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
  result.findings.clear();
  for (int line = 1; line <= 8; ++line)
    result.findings.push_back(
        door_result(FindingKind::soft_lock, "a.gd:" + std::to_string(line)).findings[0]);
  result.findings.push_back(door_result(FindingKind::leak).findings[0]);
  EXPECT_THAT(scenario_summary(result, {}),
              AllOf(HasSubstr("and 3 more findings of the kind soft_lock"), HasSubstr("leak (lift)")));
}

TEST(Terminal, NeverHidesANewFindingBehindKnownOnes) {
  ScenarioResult result = door_result();
  result.findings[0].known = true;
  result.findings.resize(8, FindingResult(result.findings[0]));
  result.findings.push_back(door_result(FindingKind::soft_lock, "new").findings[0]);
  EXPECT_THAT(scenario_summary(result, {}),
              AllOf(HasSubstr("error soft_lock (new)"), HasSubstr("known soft_lock (lift)")));
}

TEST(Markdown, HasATableAndThenEachFindingWithItsCommands) {
  EXPECT_EQ(markdown_report({.scenarios = {door_result()}}),
            "## levelsim: FAIL, 0 passed, 1 failed\n\n"
            "| Verdict | Scenario | Runs | Simulated | Worst frame | Peak memory | Findings |\n"
            "|---|---|---|---|---|---|---|\n"
            "| FAIL | door | 2,000 | 90 s | 15 ms (budget 20 ms) | 99 MB | 1 error |\n\n"
            "### FAIL door\n\n"
            "**error soft_lock (lift)** in 2 of 2,000 runs: stuck early<br>Report.\n\n"
            "    shrunk to 3 steps: replay it\n"
            "    repeat the whole run: run it\n\n");
}

TEST(Markdown, KeepsWithinItsSize) {
  ScenarioResult result = door_result();
  result.findings.resize(100, door_result().findings[0]);
  const std::string text = markdown_report({.scenarios = {result, result}}, 3000);
  EXPECT_LT(text.size(), 3200);
  EXPECT_THAT(text, HasSubstr("more findings; --json"));
}

TEST(Annotations, PointAtTheScenarioTheCheckOrTheLog) {
  ScenarioResult result = door_result(FindingKind::soft_lock, "50%,a:b");
  result.path = "my,door.lua";
  EXPECT_EQ(annotations_report({.scenarios = {result}}),
            "::error file=my%2Cdoor.lua,line=1,title=door%3A soft_lock (50%25%2Ca%3Ab) in 2 of 2%2C000 runs::"
            "stuck early%0AReport.%0Ashrunk to 3 steps: replay it%0Arepeat the whole run: run it\n");
  result.findings = {
      {.found = {{FindingKind::assertion, "a", Severity::error, "check 'a' failed at 1 s (x/b.lua:12)"}}},
      {.found = {.finding = {FindingKind::thrash, "cave", Severity::warning},
                 .log = "game.jsonl",
                 .line = 7}},
      {.found = {{FindingKind::leak}}, .known = true}};
  EXPECT_THAT(annotations_report({.scenarios = {result}}),
              AllOf(HasSubstr("::error file=x/b.lua,line=12,"),
                    HasSubstr("::warning file=game.jsonl,line=7,"), Not(HasSubstr("leak"))));
}

TEST(Annotations, StopAtTheTenThatGitHubShows) {
  ScenarioResult result = door_result();
  result.findings.resize(30, door_result().findings[0]);
  const std::string text = annotations_report({.scenarios = {result}});
  EXPECT_EQ(std::ranges::count(text, '\n'), 10);
  EXPECT_THAT(text, HasSubstr("21 more findings"));
}

TEST(AllReports, NameKnownFindingsMachinesAndChecksThatWereNotApplied) {
  ScenarioResult result = door_result();
  result.findings[0].known = true;
  result.not_applied = {FindingKind::hitch, FindingKind::leak};
  result.statistics.machines["ben"] = {.platform = "switch", .budget = 40ms, .peak_memory = 5_MB};
  const Results results{.scenarios = {result}};
  for (const std::string& text : {scenario_summary(result, {}), junit_report(results),
                                  markdown_report(results), html_report(results)}) {
    for (const char* part :
         {"known", "ben on switch: worst frame 0 s (budget 40 ms), peak memory 5 MB", "not applied", "leak"})
      EXPECT_THAT(text, HasSubstr(part));
    EXPECT_THAT(text, Not(HasSubstr("15 ms")));
  }
  EXPECT_THAT(junit_report(results),
              AllOf(HasSubstr(R"(tests="3" failures="0" errors="0" time="0" skipped="2")"),
                    HasSubstr("name=\"door: leak\" time=\"0\">\n      <skipped>")));
}

TEST(AllReports, NeverCallAWarningOrAMistakeAPass) {
  ScenarioResult warned = door_result();
  warned.findings[0].found.finding.severity = Severity::warning;
  warned.among_platforms = true;
  const ScenarioResult broken{.name = "door", .error = "door.lua:3: oops"};
  for (const auto& [result, word] : {std::pair(warned, "WARN"), std::pair(broken, "ERROR")}) {
    const Results results{.scenarios = {result}};
    for (const std::string& text :
         {scenario_summary(result, {}) + closing_summary(results, {}), markdown_report(results)})
      EXPECT_THAT(text, AllOf(HasSubstr(word), HasSubstr("0 passed"), Not(HasSubstr("PASS"))));
    EXPECT_THAT(html_report(results), AllOf(HasSubstr(word), Not(HasSubstr(R"("status":"PASS")"))));
  }
  EXPECT_THAT(
      junit_report({.scenarios = {warned, broken}}),
      AllOf(HasSubstr("WARN door"), HasSubstr(R"(failures="0" errors="1")"), HasSubstr("door.lua:3: oops")));
  EXPECT_THAT(json_report({.scenarios = {warned}}),
              AllOf(HasSubstr(R"("status": "warned")"), Not(HasSubstr(R"("passed": false)"))));
}

TEST(Junit, HasOneFailureForEachFailedScenarioAndAnErrorForAnInterruptedOne) {
  const std::string xml =
      junit_report({.scenarios = {door_result(), {.name = "fine"}, {.interrupted = true}}});
  EXPECT_THAT(xml, HasSubstr(R"(<testsuite name="levelsim" tests="3" failures="1" errors="1")"));
  EXPECT_THAT(xml, HasSubstr(R"(<failure type="soft_lock" message="stuck early">)"));
  EXPECT_THAT(xml, HasSubstr("name=\"fine\" time=\"0\" />"));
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
  EXPECT_THAT(junit_report(results), HasSubstr(R"((&lt;/failure&gt;\x1b[2J\xff"))"));
  EXPECT_THAT(markdown_report(results), HasSubstr(R"((&lt;/failure&gt;\\x1b\[2J\\xff"))"));
  EXPECT_THAT(annotations_report(results), HasSubstr(R"((</failure>\x1b[2J\xff"))"));
  EXPECT_THAT(html_report(results), HasSubstr(R"("\u003c/failure\u003e\\x1b[2J\\xff\"")"));
  EXPECT_THAT(json_report(results), HasSubstr(R"("</failure>\u001b[2J\ufffd\"")"));
}

}  // namespace
}  // namespace levelsim
