#include "sim/report/cause_groups.h"

#include <gmock/gmock.h>

#include "sim/report/writers.h"

namespace levelsim {
namespace {

using testing::ElementsAre;

FindingResult advised(FindingKind kind, const std::string& subject, const std::string& advice,
                      Duration amount = 0s) {
  return {.found = {{kind, subject, Severity::error, "it happened", advice}}, .count = 1, .amount = amount};
}

std::vector<std::string> group_texts(const ScenarioResult& scenario) {
  std::vector<std::string> texts;
  for (const CauseGroup& group : groups_by_cause(scenario)) {
    std::string& text = texts.emplace_back();
    for (const FindingResult* result : group)
      text += (text.empty() ? "" : " ") + result->found.finding.subject;
  }
  return texts;
}

TEST(CauseGroups, JoinAdviceThatDiffersOnlyInNamesAndFiguresWithTheWorstInFront) {
  ScenarioResult scenario{
      .findings = {
          advised(FindingKind::late_scene, "a", "Start loading a 2 units sooner: widen gate.", 1s),
          advised(FindingKind::late_scene, "b", "Make room for b sooner."),
          advised(FindingKind::late_scene, "c", "Start loading c 9.5 units sooner: widen moat.", 3s),
          advised(FindingKind::late_scene, "d", "Start loading d more than 4 units sooner: widen pit.", 2s)}};
  scenario.findings[0].found.finding.remedy = {Remedy::Kind::volume, "gate", 2};
  scenario.findings[2].found.finding.remedy = {Remedy::Kind::volume, "moat", 9.5};
  scenario.findings[3].found.finding.remedy = {Remedy::Kind::volume, "pit", 4};
  EXPECT_THAT(group_texts(scenario), ElementsAre("c d a", "b"));
  EXPECT_THAT(scenario_summary(scenario, {}),
              testing::HasSubstr("2 more have the same cause: d (2 s), a (1 s)\n"));

  scenario.findings[2].known = true;
  EXPECT_THAT(group_texts(scenario), ElementsAre("a", "b", "d", "c")) << "a known finding hides no new one";
}

TEST(CauseGroups, KeepChecksAndLinesOfCodeApart) {
  ScenarioResult scenario;
  for (const char* name : {"x", "y", "z"})
    scenario.findings.push_back(advised(FindingKind::assertion, name, "Look."));
  for (const char* line : {"a.gd:1", "a.gd:2", "a.gd:3"})
    scenario.findings.push_back(advised(FindingKind::soft_lock, line, "Unpause."));
  EXPECT_EQ(groups_by_cause(scenario).size(), 6);
}

}  // namespace
}  // namespace levelsim
