#pragma once

#include <gmock/gmock.h>

#include "sim/analysis/tune/tune.h"
#include "sim/model/random_choices.h"
#include "sim/script/scenario_file.h"
#include "sim/search/scenario_runner.h"
#include "tests/support/scratch.h"

namespace levelsim {

using testing::HasSubstr;
using Lines = std::vector<std::string>;

// A hall that is always up, and a cave that takes 1.01 s to read and ten frames of 20 ms to activate.
class TwoScenes : public testing::Test {
 protected:
  TwoScenes() {
    scratch.write("base.yaml", R"(format: 1
start: hall
platform:
  frame: {rate: 50, base: 10ms}
  disk: {latency: 10ms, bandwidth: 100MB/s}
  costs: {object: 10us, collider: 30us, body: 50us, destroy: 1us}
streaming: {activation: {per_frame: 500}}
players: {speed: 10}
scenes:
  hall: {bounds: {min: [0, 0], max: [100, 20]}, size: 1MB, objects: 100, persistent: true}
  cave: {bounds: {min: [100, 0], max: [200, 20]}, size: 100MB, objects: 5000}
)");
  }

  std::string world_with(const std::string& more) const {
    return scratch.write("world.yaml", "format: 1\nextends: base.yaml\n" + more);
  }

  // Each as "severity rule subject".
  Lines lint(const std::string& more, int players = 4) {
    found = lint_world(levelsim::Setup(read_world(world_with(more))), players);
    Lines lines;
    for (const LintFinding& finding : found)
      lines.push_back(std::string(name_of(finding.severity)) + " " + std::string(name_of(finding.rule)) +
                      " " + finding.subject);
    return lines;
  }

  std::string scenario_with(const std::string& world, const std::string& body) const {
    return scratch.write("story.lua",
                         "return {world = '" + world + "', run = function(sim)\n" + body + "\nend}");
  }

  // The kinds of finding in a scenario's runs, or in those of a roamed world.
  static std::set<FindingKind> play(const std::string& path, std::uint64_t runs = 1,
                                    std::uint64_t first_seed = 1) {
    const ScenarioRunner runner(read_scenario(path), {});
    std::set<FindingKind> kinds;
    for (std::uint64_t seed = first_seed; seed < first_seed + runs; ++seed) {
      RandomChoices choices(seed);
      for (const Finding& finding : runner.run(choices).run_result.findings) kinds.insert(finding.kind);
    }
    return kinds;
  }

  static inline const std::string roomy_volume =
      "volumes: {near: {scenes: [cave], box: {min: [40, 0], max: [200, 20]}}}\n";
  Scratch scratch;
  std::vector<LintFinding> found;
};

}  // namespace levelsim
