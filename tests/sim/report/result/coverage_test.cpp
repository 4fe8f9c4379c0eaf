#include "sim/report/result/coverage.h"

#include <gmock/gmock.h>

namespace levelsim {
namespace {

template <class Stimulus>
CoverageTotals one_meeting(Stimulus stimulus, Phase phase, SceneState state) {
  RunCoverage run{.arose = circumstance_bit(phase) | circumstance_bit(state)};
  run.met[stimulus_of(stimulus)] = run.arose;
  return coverage_totals_of(run);
}

TEST(CoverageResult, APairIsPossibleIfBothHalvesAroseAndNoRuleKeepsThemApart) {
  CoverageTotals totals = one_meeting(Action::die, Phase::ready, SceneState::active);
  totals.add(one_meeting(Action::die, Phase::restart_pre, SceneState::active));
  totals.add(one_meeting(Fault::disk_stall, Phase::ready, SceneState::loading));
  FaultRates faults;
  faults[Fault::silent] = Chance::of(0.1);
  const CoverageResult result = assess_coverage(totals, World(), faults);

  ASSERT_EQ(result.rows.size(), 3);
  const auto &die = result.rows[0].runs, &silent = result.rows[1].runs, &stall = result.rows[2].runs;
  EXPECT_EQ(die[circumstance_of(SceneState::active)], 2);
  EXPECT_EQ(die[circumstance_of(SceneState::loading)], 0);
  EXPECT_FALSE(die[circumstance_of(Phase::transition_pre)]);
  EXPECT_EQ(silent[circumstance_of(Phase::restart_pre)], 0);
  EXPECT_FALSE(silent[circumstance_of(Phase::ready)]);
  EXPECT_FALSE(stall[circumstance_of(SceneState::active)]);
  EXPECT_EQ(result.pairs_met, 3 + 0 + 2);
  EXPECT_EQ(result.pairs_possible, 4 + 3 + 3);
}

TEST(CoverageResult, NamesWhatNoRunReached) {
  World world;
  for (int i = 0; i < 40; ++i) world.scenes.add({.name = "s" + std::to_string(i)});
  world.volumes.add({.name = "mouth", .shape = Box()});
  world.volumes.add({.name = "editor", .shape = Box(), .preview_only = true});
  world.switchers.add({.name = "door", .gates = {Box(), Box()}});
  CoverageTotals near, far;
  for (std::size_t i = 1; i < 39; ++i) (i < 5 ? near : far).reached.insert(Landmark::scene, i);
  near.reached.insert(Landmark::gate, 0);
  EXPECT_EQ(assess_coverage(near, world, {}).landmarks[Landmark::volume].count, 0);

  far.followed_triggers = true;
  for (auto [sum, other] : {std::pair(near, far), std::pair(far, near)}) {
    sum.add(other);
    const auto landmarks = assess_coverage(sum, world, {}).landmarks;
    EXPECT_THAT(landmarks[Landmark::scene].missed, testing::ElementsAre("s0", "s39"));
    EXPECT_THAT(landmarks[Landmark::volume].missed, testing::ElementsAre("mouth"));
    EXPECT_THAT(landmarks[Landmark::gate].missed, testing::ElementsAre("door.gate2"));
  }
}

}  // namespace
}  // namespace levelsim
