#include "sim/runtime/roam/roam.h"

#include "tests/sim/runtime/random_roam.h"

namespace levelsim {
namespace {

TEST(Roam, RaisesNoFalseAlarmWithTheGuardsOn) {
  for (std::uint64_t seed = 1; seed <= worlds_to_try(40); ++seed)
    expect_only_shortages(roam_random_world(seed, 2min, {}), seed);
}

TEST(Roam, TheGuardsCopeWithEveryFault) {
  std::int64_t faults = 0;
  for (std::uint64_t seed = 1; seed <= worlds_to_try(40); ++seed) {
    const RunResult run_result = roam_random_world(seed, 2min, {.faults = every_fault(0.04)});
    expect_only_shortages(run_result, seed);
    faults += run_result.faults;
  }
  EXPECT_GT(faults, 100);
}

TEST(Roam, KeepsOutOfASceneBehindALockedDoor) {
  for (const bool open : {true, false}) {
    const levelsim::Setup setup(parse_world(
        R"(format: 1
start: hall
scenes:
  hall: {bounds: {min: [0, 0], max: [100, 20]}, persistent: true}
  vault: {bounds: {min: [100, 0], max: [120, 20]}, size: 1MB}
  yard: {bounds: {min: [120, 0], max: [200, 20]}, persistent: true}
volumes:
  door: {scenes: [vault], box: {min: [60, 0], max: [160, 20]}}
)",
        "vault.yaml", {.sets = {open ? "volumes.door.enabled=true" : "volumes.door.enabled=false"}}));
    RandomChoices choices(1);
    Names names;
    Checker checker(setup, names);
    play(setup, *make_roaming_script(), choices, names, checker);
    const RunResult run_result = checker.take_result();
    for (const Finding& finding : run_result.findings)
      EXPECT_EQ(finding.kind, FindingKind::thrash) << finding.message;
    EXPECT_EQ(run_result.peak_memory, open ? 1_MB : 0_MB);
  }
}

TEST(Roam, SkippingIdleFramesChangesNoEvent) {
  for (std::uint64_t seed = 1; seed <= worlds_to_try(20); ++seed) expect_skipping_changes_no_event(seed, 0);
}

}  // namespace
}  // namespace levelsim
