#include "sim/report/page/page.h"

#include "tests/sim/report/recorded.h"

namespace levelsim {
namespace {

class Page : public Recorded {
 protected:
  static nlohmann::json data_of(const std::string& page) {
    const std::string_view mark = R"(type="application/json">)";
    const std::size_t start = page.find(mark) + mark.size();
    return nlohmann::json::parse(page.substr(start, page.find("</script>", start) - start));
  }
  static FindingResult finding_at(Duration at, const std::string& subject) {
    return {.found = {{FindingKind::hitch, subject, Severity::error, "slow", "", Time(at)}}, .count = 1};
  }
};

TEST_F(Page, NeedsNoRunAndKeepsNamesInsideItsData) {
  const std::string name = "</script><!--{{report}}\"\\";
  const nlohmann::json data =
      data_of(html_report({.scenarios = {{.name = name, .findings = {finding_at(1s, name)}}}}));
  EXPECT_EQ(data["status"], "FAIL");
  EXPECT_EQ(data["scenarios"][0]["name"], name);
  EXPECT_EQ(data["scenarios"][0]["findings"][0]["subject"], name);
  EXPECT_FALSE(data["scenarios"][0]["findings"][0].contains("run"));
}

TEST_F(Page, SharesItsRoomSoThatEveryFindingKeepsItsRunAndTheSpike) {
  for (int i = 0; i < 1500; ++i) emit_frame(i * 20ms, i == 1234 ? 19'999us : 10ms + i * 1us);
  ScenarioResult scenario;
  PageRuns runs;
  for (std::size_t i = 0; i < 6; ++i) {
    scenario.findings.push_back(finding_at(3s * i, std::to_string(i)));
    runs.shown.push_back({.setup = setup, .feed = feed(i == 0 ? "it crashed" : ""), .findings = {i}});
  }
  const std::size_t limit = html_report({}).size() + 80'000;
  const std::string page = html_report({.scenarios = {scenario}}, {runs}, limit);
  EXPECT_LE(page.size(), limit);
  const nlohmann::json data = data_of(page);
  EXPECT_EQ(data["worlds"].size(), 1);
  EXPECT_EQ(data["runs"][0]["trouble"], "it crashed");
  for (const nlohmann::json& finding : data["scenarios"][0]["findings"]) {
    const nlohmann::json& run = data["runs"].at(finding.at("run").get<std::size_t>());
    EXPECT_NE(run["machines"][0]["bills"].dump().find("[19999,"), std::string::npos);
    const auto holds_it = [&](const nlohmann::json& window) {
      return window[0] < finding["at"] && finding["at"] < window[1];
    };
    EXPECT_TRUE(std::any_of(run["exact"].begin(), run["exact"].end(), holds_it));
  }
}

TEST_F(Page, SaysHowManyFindingsItHasNoRoomForAndDropsKnownOnesFirst) {
  ScenarioResult scenario;
  scenario.findings.resize(1000, finding_at(1s, "old"));
  for (FindingResult& finding : scenario.findings) finding.known = true;
  scenario.findings.push_back(finding_at(1s, "new"));
  const std::string page = html_report({.scenarios = {scenario}}, {}, 200'000);
  EXPECT_LE(page.size(), 200'000);
  EXPECT_NE(page.find(R"("subject":"new")"), std::string::npos);
  EXPECT_NE(page.find("more findings; --json"), std::string::npos);
}

TEST_F(Page, PutsHeatWhereThePlayerWasOverSeveralRuns) {
  emit(0s, ev::Active{hall});
  emit(0s, ev::Joined{p2, open_world, {5, 5}});
  emit(0s, ev::Moved{p1, open_world, {50, 10}, {150, 10}, Time(10s)});
  emit(1s, ev::Needed{cave, p1, Holder::Kind::player, Want::active});
  emit(6s, ev::Moved{p1, open_world, {110, 10}, {150, 10}, Time(10s)});
  emit_frame(7s, 70ms);
  emit(7s, ev::Active{cave});
  emit(10s, ev::Ended{Ending::settled, false});
  const PageRuns runs{
      .shown = {{.setup = setup, .feed = feed(), .sights = {{"First run"}}},
                {.setup = setup, .feed = feed(), .sights = {{"Shrunk"}}, .is_of_campaign = false}},
      .for_heat = {feed(), feed(), feed("it hung"), feed()}};
  const nlohmann::json heat = data_of(html_report({.scenarios = {{}}}, {runs}))["scenarios"][0]["heat"];
  EXPECT_EQ(heat["runs"], 3);
  EXPECT_EQ(heat["kinds"][0].dump(), R"({"blamed":[[1,3]],"spots":[[0,120,10,3]],"total":3})");
  EXPECT_EQ(heat["kinds"][1].dump(), R"({"blamed":[[1,3]],"spots":[[0,100,10,3]],"total":3})");
}

}  // namespace
}  // namespace levelsim
