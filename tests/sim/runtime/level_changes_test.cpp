// Loading screens, reloads, shared sublevels and declared participants, together in generated worlds.

#include "tests/sim/runtime/random_roam.h"

namespace levelsim {
namespace {

RunResult roam_changing_levels(std::uint64_t seed, const RunOptions& options) {
  std::string world;
  for (std::uint64_t tried = seed * 100; world.find("levels:") == std::string::npos; ++tried)
    world = random_world(tried);
  const Setup setup(parse_world(
      world, "random.yaml",
      {.sets = {seed % 2 == 0 ? "flow.loading_screen=true" : "flow.loading_screen=false",
                "levels.l0.next=[l0, l1]", "levels.l1.next=[l0, l1, l2]", "levels.l1.sublevels=[a1, a0, b1]",
                "levels.l2.sublevels=[a2, b2, b1]", "levels.l1.directions={l0: +x, l2: -y}",
                "levels.l2.padding=7.3",
                "participants.fade.phases={boot: 1s, transition.pre: [0s, 1s], restart.main: [0s, 50ms]}",
                "participants.lift={scene: a0, clock: game, phases: {transition.pre: 300ms, transition.post: "
                "1s}}"}}));
  RandomChoices choices(seed);
  Names names;
  OrderedChecker sink(setup, names);
  RoamAmongComponents script(2min, static_cast<int>(seed % 3));
  play(setup, script, choices, names, sink, options);
  return sink.checker.take_result();
}

TEST(LevelChanges, RaiseNoFalseAlarmWithOrWithoutFaults) {
  for (std::uint64_t seed = 1; seed <= worlds_to_try(24); ++seed)
    expect_only_shortages(roam_changing_levels(seed, {.faults = every_fault(seed % 4 < 2 ? 0.04 : 0)}), seed);
}

TEST(LevelChanges, SkippingIdleFramesChangesNoEvent) {
  for (std::uint64_t seed = 1; seed <= worlds_to_try(60) / 10; ++seed) {
    const FaultRates faults = every_fault(seed % 4 < 2 ? 0.04 : 0);
    EXPECT_EQ(roam_changing_levels(seed, {.faults = faults}).digest,
              roam_changing_levels(seed, {.faults = faults, .skip_idle_frames = false}).digest)
        << "world " << seed;
  }
}

}  // namespace
}  // namespace levelsim
