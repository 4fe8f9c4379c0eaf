// The log of each shipped scenario, checked whole, cut short, and with only what a game is likely to write.

#include <filesystem>
#include <set>
#include <sstream>

#include "sim/script/scenario_file.h"
#include "tests/sim/log/logged.h"

namespace levelsim {
namespace {

Strings shipped_scenarios() {
  Strings paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(LEVELSIM_ROOT "/scenarios")) {
    const std::string path = entry.path().lexically_relative(LEVELSIM_ROOT "/scenarios").string();
    if (path.ends_with(".lua") && ("/" + path).find("/_") == std::string::npos &&
        !path.starts_with("drivers/"))
      paths.push_back(path);
  }
  std::ranges::sort(paths);
  return paths;
}

// The events of scenes, needs, waits, phases and placements, with the fields that name things.
std::string minimal_log(const std::string& log) {
  static const std::set<std::string, std::less<>> kept{
      "load_requested", "loaded",           "load_failed", "load_cancelled", "active",
      "inactive",       "unload_requested", "unloaded",    "needed",         "released",
      "phase",          "wait_opened",      "wait_closed", "placed",         "power_cut"};
  std::string minimal;
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t name = line.find("\"event\":\"") + 9;
    if (!kept.contains(line.substr(name, line.find('"', name) - name))) continue;
    for (const char* key : {",\"frame\":", ",\"kind\":", ",\"as\":", ",\"how\":"}) {
      if (const std::size_t at = line.find(key); at != std::string::npos)
        line.erase(at, line.find_first_of(",}", at + 1) - at);
    }
    minimal.append(line).append("\n");
  }
  return minimal;
}

std::map<std::int64_t, std::int64_t> in_microseconds(const std::map<Duration, std::int64_t>& costs) {
  std::map<std::int64_t, std::int64_t> rounded;
  for (const auto& [cost, count] : costs) rounded[cost / 1us] += count;
  return rounded;
}

class RoundTrip : public testing::TestWithParam<std::string> {};

TEST_P(RoundTrip, GivesWhatTheRunGaveAndNeverMore) {
  const Scenario scenario = read_scenario(LEVELSIM_ROOT
                                          "/scenarios"
                                          "/" +
                                          GetParam());
  const LoggedRun run = play_and_log(scenario);
  const Strings found = findings_in(run.result);

  const ScenarioResult whole = check_text(run.log, *scenario.setup, {.policy = NeedsPolicy::world});
  EXPECT_EQ(findings_in(whole), found);
  const Statistics &checked = whole.statistics, &played = run.result.statistics;
  EXPECT_EQ(in_microseconds(checked.frame_costs), in_microseconds(played.frame_costs));
  EXPECT_EQ(checked.frames_over_budget, played.frames_over_budget);
  EXPECT_EQ(checked.peak_memory, played.peak_memory);
  EXPECT_EQ(checked.simulated, played.simulated);

  const bool has_run_out =
      std::ranges::any_of(found, [](const std::string& each) { return each.starts_with("out_of_memory"); });
  // A goal may be reached later, and without arrivals the loads for a teleport look like any other.
  const auto expect_no_more = [&](const std::string& log, const std::string& excused) {
    for (const std::string& finding : findings_in(check_text(log, *scenario.setup))) {
      // Without `memory` events, the scene that tips the balance may be another.
      if (finding.starts_with("out_of_memory") && has_run_out) continue;
      EXPECT_TRUE(finding.starts_with(excused) || std::ranges::count(found, finding) > 0) << finding;
    }
  };
  expect_no_more(run.log.substr(0, std::min<std::size_t>(run.log.size() / 2, 50'000)), "unreached");
  expect_no_more(minimal_log(run.log), "thrash");
}

INSTANTIATE_TEST_SUITE_P(Scenarios, RoundTrip, testing::ValuesIn(shipped_scenarios()), [](const auto& test) {
  std::string name = test.param.substr(0, test.param.size() - 4);
  std::ranges::replace_if(
      name, [](char letter) { return std::isalnum(letter) == 0; }, '_');
  return name;
});

}  // namespace
}  // namespace levelsim
