#include "tests/sim/script/scripted.h"

#include "sim/check/checker.h"
#include "sim/model/random_choices.h"

namespace levelsim::script {

Scripted::Scripted() {
  const std::string common = R"(format: 1
platform: {frame: {rate: 50, base: 10ms}, disk: {latency: 10ms, bandwidth: 100MB/s}, costs: {object: 1us}}
flow: {timeout: none}
checks: {settle_limit: 1min}
players: {speed: 10, sprint: 20}
)";
  folder.write("open.yaml", common + R"(start: hall
scenes:
  hall: {bounds: {min: [0, 0], max: [100, 20]}, size: 1MB}
  cave: {bounds: {min: [100, 0], max: [200, 20]}, size: 9MB}
  attic: {size: 20MB}
volumes:
  mouth: {scenes: [cave], box: {min: [60, 0], max: [210, 20]}}
objects:
  key: {scene: hall}
)");
  folder.write("levels.yaml", common + R"(start: one
placement: {direction: +y, padding: 50}
scenes:
  one_main: {bounds: {min: [0, 0, 0], max: [100, 100, 30]}, size: 1MB}
  two_main: {bounds: {min: [0, 0, 0], max: [100, 60, 30]}, size: 1MB}
levels:
  one: {scene: one_main, next: [two], announces: {hud: menu}}
  two: {scene: two_main, announces: {hud: puzzle, goals: [a, b]}}
)");
}

std::string Scripted::write_story(const std::string& story) const {
  const std::string same =
      "local function same(a, b) if a ~= b then error(('got %s, not %s'):format(a, b), 2) end end ";
  return folder
      .write("s.lua", same + "return { world = '" + world + "', " + fields + " run = function(sim) " + story +
                          "\nend }")
      .string();
}

RunResult Scripted::judge(const Scenario& scenario, std::uint64_t seed, bool skip_idle_frames) {
  Names names;
  RandomChoices choices(seed);
  Checker checker(*scenario.setup, names);
  const std::unique_ptr<Script> script = scenario.make_script();
  play(*scenario.setup, *script, choices, names, checker,
       {.faults = scenario.faults, .skip_idle_frames = skip_idle_frames});
  RunResult run_result = checker.take_result();
  script->conclude(run_result);
  return run_result;
}

std::string Scripted::outcome(const std::string& story) const {
  std::string found;
  const std::string error = complaint_of(folder, [&] {
    const Scenario scenario = read_scenario(write_story(story));
    const RunResult run_result = judge(scenario);
    EXPECT_EQ(run_result.digest, judge(scenario, 1, false).digest) << story;
    for (const Finding& finding : run_result.findings) {
      found.append(found.empty() ? "" : ", ").append(name_of(finding.kind)).append(" " + finding.subject);
    }
  });
  return error + found;
}

}  // namespace levelsim::script
