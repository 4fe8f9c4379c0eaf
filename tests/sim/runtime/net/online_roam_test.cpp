#include "tests/sim/runtime/random_roam.h"

namespace levelsim {
namespace {

// One remote player, two, or three and a dedicated server.
int remote_players_for(std::uint64_t seed) { return 1 + static_cast<int>(seed % 3); }

TEST(RoamOnline, RaisesNoFalseAlarmWithTheGuardsOn) {
  for (std::uint64_t seed = 1; seed <= worlds_to_try(20); ++seed) {
    const RunResult run_result = roam_random_world(seed, 2min, {}, remote_players_for(seed));
    expect_only_shortages(run_result, seed);
    EXPECT_EQ(std::ssize(run_result.machines), remote_players_for(seed));
  }
}

TEST(RoamOnline, TheGuardsCopeWithEveryFault) {
  for (std::uint64_t seed = 1; seed <= worlds_to_try(20); ++seed)
    expect_only_shortages(
        roam_random_world(seed, 2min, {.faults = every_fault(0.04)}, remote_players_for(seed)), seed);
}

TEST(RoamOnline, SkippingIdleFramesChangesNoEvent) {
  for (std::uint64_t seed = 1; seed <= worlds_to_try(10); ++seed)
    expect_skipping_changes_no_event(seed, remote_players_for(seed));
}

}  // namespace
}  // namespace levelsim
